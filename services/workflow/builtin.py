"""The steps and workflows that ship with the product."""

DEFAULT_WORKFLOW = "publications"

# A variant is another workflow with some steps more. A database uses the variant or its base, whichever ran last.
VARIANTS = {"publications_lean": "publications"}

# "module:Class", in the order in which they are listed to users.
STEPS: tuple[str, ...] = (
    # publications
    "services.publications.extract_trial_identifier:ExtractTrialIdentifier",
    "services.publications.relink_to_clinical_trials:RelinkToClinicalTrials",
    "services.publications.therapeutic_area_filter:TherapeuticAreaFilter",
    "services.publications.extract_interventions:ExtractInterventions",
    "services.publications.extract_subgroups:ExtractSubgroups",
    "services.publications.classify_publications:ClassifyPublications",
    "services.publications.extract_diseases:ExtractDiseases",
    "services.publications.post_process_publications:PostProcessPublications",
    # appraisal
    # protocols
)
