"""Why a publication was written, and how it stands to its trial."""

from typing import Any, Literal

from services.question import Schema

PrimaryIntent = Literal[
    "efficacy",
    "safety",
    "dose_finding",
    "pharmacology",
    "biomarker",
    "patient_reported",
    "diagnosis_screening",
    "health_economics",
    "design_methods",
    "review_commentary",
]

SecondaryIntent = Literal[
    "overall_survival",
    "progression_or_recurrence",
    "tumor_response",
    "pathological_response",
    "residual_disease",
    "response_durability",
    "local_control",
    "cns_activity",
    "non_inferiority",
    "equivalence_or_biosimilarity",
    "adverse_event_profile",
    "immune_related_toxicity",
    "cardiac_toxicity",
    "late_effects",
    "toxicity_management",
    "surgical_outcomes",
    "first_in_human",
    "dose_escalation",
    "dose_expansion",
    "dose_or_schedule_optimization",
    "de_escalation",
    "treatment_duration",
    "treatment_sequencing",
    "combination_therapy",
    "maintenance_therapy",
    "perioperative_therapy",
    "radiotherapy_technique",
    "pharmacokinetics",
    "pharmacodynamics",
    "exposure_response",
    "drug_or_food_interaction",
    "formulation_or_route",
    "immunogenicity",
    "predictive_biomarker",
    "prognostic_factors",
    "circulating_tumor_dna",
    "genomic_profiling",
    "resistance_mechanisms",
    "immune_correlates",
    "imaging",
    "quality_of_life",
    "symptom_control",
    "psychosocial_outcomes",
    "lifestyle_or_rehabilitation",
    "patient_preference",
    "adherence",
    "older_or_frail_patients",
    "children_and_adolescents",
    "organ_impairment",
    "regional_or_ethnic_population",
    "prevention",
    "screening",
    "diagnostic_accuracy",
    "cost_effectiveness",
    "resource_use",
    "care_delivery",
    "feasibility",
    "surrogate_endpoints",
    "statistical_methods",
    "real_world_comparison",
]

TrialRelationship = Literal[
    "primary_results",
    "interim_analysis",
    "final_analysis",
    "long_term_follow_up",
    "secondary_endpoints",
    "subgroup_analysis",
    "post_hoc_analysis",
    "correlative_substudy",
    "cohort_report",
    "extension_study",
    "pooled_analysis",
    "protocol_or_design",
    "baseline_characteristics",
    "about_other_trials",
    "no_trial",
]


class Intent(Schema):
    primary_intent: PrimaryIntent
    secondary_intents: list[SecondaryIntent]
    trial_relationship: TrialRelationship

    def classification(self) -> dict[str, Any]:
        intent = self.model_dump(include=set(Intent.model_fields))
        return {"intent_classification": intent | {"secondary_intents": list(dict.fromkeys(self.secondary_intents))}}
