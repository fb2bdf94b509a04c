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
    "services.protocols.steps.read_protocol:ReadProtocol",
    "services.protocols.steps.read_protocol_pages:ReadProtocolPages",
    "services.protocols.steps.read_protocol_crops:ReadProtocolCrops",
    "services.protocols.steps.map_protocol_sections:MapProtocolSections",
    "services.protocols.steps.extract_soa_rules:ExtractSoaRules",
    "services.protocols.steps.extract_eligibility_rules:ExtractEligibilityRules",
    "services.protocols.steps.extract_rules:ExtractSafetyRules",
    "services.protocols.steps.extract_rules:ExtractEndpointRules",
    "services.protocols.steps.extract_rules:ExtractOperationsRules",
    "services.protocols.steps.check_rule_sample:CheckRuleSample",
    "services.protocols.steps.compare_with_golden_set:CompareWithGoldenSet",
    "services.protocols.steps.verify_comparison:VerifyComparison",
)
