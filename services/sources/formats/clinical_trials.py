"""One study of ClinicalTrials.gov's version 2 API. Any module but the identification may be absent."""

from typing import Any

from services.publications.registry_ids import canonical_registry_id
from services.sources.records import BadRecord, Trial


def trial(study: dict[str, Any]) -> Trial:
    protocol = study["protocolSection"]
    identity = protocol.get("identificationModule", {})
    registry_id = canonical_registry_id(identity.get("nctId", ""))
    if registry_id is None:
        raise BadRecord("it has no NCT number; download it with the NCTId field")
    others = [
        *identity.get("nctIdAliases", []),
        *(other.get("id", "") for other in identity.get("secondaryIdInfos", [])),
    ]
    # A secondary ID with another NCT number names a related study, not this one.
    aliases = [
        alias
        for written in others
        if (alias := canonical_registry_id(written))
        and (not alias.startswith("NCT") or written in identity.get("nctIdAliases", []))
    ]
    mesh = study.get("derivedSection", {}).get("conditionBrowseModule", {})
    given = protocol.get("armsInterventionsModule", {}).get("interventions", [])
    return Trial(
        {
            "registry_id": registry_id,
            "aliases": sorted(set(aliases) - {registry_id}),
            "title": identity.get("officialTitle") or identity.get("briefTitle"),
            "conditions": list(map(str, protocol.get("conditionsModule", {}).get("conditions", []))),
            "mesh_terms": [term["term"] for term in mesh.get("meshes", []) + mesh.get("ancestors", [])],
            "interventions": [
                str(name) for one in given for name in (one.get("name"), *one.get("otherNames", [])) if name
            ],
            "phases": list(map(str, protocol.get("designModule", {}).get("phases", []))),
            "references": [
                {"pmid": str(reference["pmid"]), "type": reference.get("type", "BACKGROUND")}
                for reference in protocol.get("referencesModule", {}).get("references", [])
                if reference.get("pmid")
            ],
        }
    )
