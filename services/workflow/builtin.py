"""The steps and workflows that ship with the product."""

DEFAULT_WORKFLOW = "publications"

# A variant is another workflow with some steps more. A database uses the variant or its base, whichever ran last.
VARIANTS = {"publications_lean": "publications"}

# "module:Class", in the order in which they are listed to users.
STEPS: tuple[str, ...] = (
    # publications
    "services.publications.triage_publication:TriagePublication",
    "services.publications.extract_trial_identifier:ExtractTrialIdentifier",
    "services.publications.web_search_nctids:WebSearchNctids",
    "services.publications.relink_to_clinical_trials:RelinkToClinicalTrials",
    "services.publications.therapeutic_area_filter:TherapeuticAreaFilter",
    "services.publications.extract_interventions:ExtractInterventions",
    "services.publications.link_publication_drugs:LinkPublicationDrugs",
    "services.publications.tag_investigational_interventions:TagInvestigationalInterventions",
    "services.publications.extract_subgroups:ExtractSubgroups",
    "services.publications.extract_dose_evidence:ExtractDoseEvidence",
    "services.publications.classify_publications:ClassifyPublications",
    "services.publications.extract_diseases:ExtractDiseases",
    "services.publications.post_process_publications:PostProcessPublications",
    "services.publications.classify_intent:ClassifyIntent",
    "services.publications.extract_treatment_lines:ExtractTreatmentLines",
    "services.publications.standardize_adverse_events:StandardizeAdverseEvents",
    "services.publications.classify_adverse_events:ClassifyAdverseEvents",
    "services.publications.llm_classify_publication_endpoints_domains:ClassifyEndpointDomains",
    "services.publications.llm_match_publication_endpoints:MatchEndpoints",
    # appraisal
    "services.appraisal.extract_pico:ExtractPico",
    "services.appraisal.analyze_counterfactuals:AnalyzeCounterfactuals",
    "services.appraisal.find_counter_evidence:FindCounterEvidence",
    # protocols
)
