"""Carries requests and answers between the steps and the model. It knows no medicine."""
