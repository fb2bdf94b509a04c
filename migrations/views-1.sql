-- The views that pages, exports and BI tools read. docs/reviewing.md describes their columns.

CREATE VIEW reviewed_facts AS
SELECT * FROM (
    SELECT
        publication_id, key, 'measurement'::text AS kind, verdict,
        NULL::text AS reviewed_by, NULL::timestamptz AS reviewed_at, NULL::bigint AS concept_id,
        endpoint, NULL::text AS term, timepoint, arm, NULL::text AS versus, subgroup, NULL::text AS versus_subgroup,
        data_cutoff, assessor::text, analysis_set, variant, statistic::text, NULL::text AS measure,
        value_op::text, value, value_status::text, unit,
        "interval"::text, ci_level, low, low_status::text, high, high_status::text,
        NULL::text AS p_op, NULL::float AS p, NULL::smallint AS p_sides, NULL::float AS margin,
        NULL::smallint AS grade_min, NULL::smallint AS grade_max, NULL::boolean AS serious, NULL::boolean AS related,
        NULL::text AS counts, n, total, NULL::text AS percent_op, NULL::float AS percent,
        quote, quote_start, quote_end, arm_support, problems, notes
    FROM trial_outcome_measures
    UNION ALL
    SELECT
        publication_id, key, 'comparison', verdict, NULL, NULL, NULL,
        endpoint, NULL, timepoint, arm, versus, subgroup, versus_subgroup,
        data_cutoff, assessor::text, analysis_set, variant, NULL, measure::text,
        value_op::text, value, value_status::text, unit,
        "interval"::text, ci_level, low, low_status::text, high, high_status::text,
        p_op::text, p, p_sides, margin,
        NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
        quote, quote_start, quote_end, arm_support, problems, notes
    FROM trial_comparisons
    UNION ALL
    SELECT
        publication_id, key, 'adverse_event', verdict, NULL, NULL, endpoint_id,
        NULL, term, NULL, arm, NULL, subgroup, NULL,
        data_cutoff, NULL, NULL, NULL, NULL, NULL,
        NULL, NULL, NULL, NULL,
        NULL, NULL, NULL, NULL, NULL, NULL,
        NULL, NULL, NULL, NULL,
        grade_min, grade_max, serious, related, counts::text, n, total, percent_op::text, percent,
        quote, quote_start, quote_end, arm_support, problems, notes
    FROM adverse_events
) AS extracted
WHERE NOT EXISTS (
    SELECT FROM fact_reviews r WHERE r.stands AND r.publication_id = extracted.publication_id AND r.covers = extracted.key
)
UNION ALL
SELECT
    r.publication_id, r.key, r.kind, CASE WHEN text.is_same THEN r.decision::text ELSE 'flagged' END,
    r.reviewer, r.created_at,
    (
        -- The publication's own link for the name, even a link to nothing, outranks the one kept with the review.
        SELECT id FROM (
            SELECT endpoint_id, 1 FROM adverse_events WHERE publication_id = r.publication_id AND term = f.term
            UNION ALL SELECT endpoint_id, 1 FROM trial_endpoints WHERE publication_id = r.publication_id AND name = f.endpoint
            UNION ALL SELECT f.concept_id, 2
        ) AS links (id, rank) ORDER BY rank, id LIMIT 1
    ),
    f.endpoint, f.term, f.timepoint, f.arm, f.versus, f.subgroup, f.versus_subgroup,
    f.data_cutoff, f.assessor, f.analysis_set, f.variant, f.statistic, f.measure,
    f.value_op, f.value, f.value_status, f.unit,
    f.interval, f.ci_level, f.low, f.low_status, f.high, f.high_status,
    f.p_op, f.p, f.p_sides, f.margin,
    f.grade_min, f.grade_max, f.serious, f.related, f.counts, f.n, f.total, f.percent_op, f.percent,
    f.quote, CASE WHEN text.is_same THEN f.quote_start END, CASE WHEN text.is_same THEN f.quote_end END, f.arm_support,
    CASE WHEN text.is_same THEN f.problems ELSE ARRAY['The text has changed since this was ' || r.decision || '.'] END,
    f.notes
FROM fact_reviews r
CROSS JOIN LATERAL (SELECT p.source_hash = r.source_hash AS is_same FROM publications p WHERE p.id = r.publication_id) AS text
CROSS JOIN jsonb_to_record(r.fact) AS f (
    concept_id bigint, endpoint text, term text, timepoint text, arm text, versus text, subgroup text, versus_subgroup text,
    data_cutoff text, assessor text, analysis_set text, variant text, statistic text, measure text,
    value_op text, value float, value_status text, unit text,
    "interval" text, ci_level float, low float, low_status text, high float, high_status text,
    p_op text, p float, p_sides smallint, margin float,
    grade_min smallint, grade_max smallint, serious boolean, related boolean,
    counts text, n integer, total integer, percent_op text, percent float,
    quote text, quote_start integer, quote_end integer, arm_support text, problems text[], notes text[]
)
WHERE r.stands;

-- How pages and exports name a publication.
CREATE FUNCTION publication_label(id bigint, pmid text, doi text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT coalesce('pmid:' || pmid, 'doi:' || doi, 'row:' || id::text)
$$;

-- Each OFFSET 0 keeps its subquery whole: a paper is looked up once, not once a fact, and no table is scanned for a
-- few papers.
CREATE VIEW all_evidence AS
SELECT
    p.id AS publication_id, publication_label(p.id, p.pmid, p.doi) AS publication, p.title, p.year, p.retracted,
    report.trials, report.phase, report.population,
    f.*,
    (SELECT name FROM concepts WHERE id = f.concept_id) AS standardized_name
FROM publications p
CROSS JOIN LATERAL (
    SELECT phase::text, population,
        ARRAY(SELECT registry_id FROM publication_clinical_trials WHERE publication_id = p.id ORDER BY 1) AS trials
    FROM trial_reports WHERE publication_id = p.id OFFSET 0
) AS report
CROSS JOIN LATERAL (
    SELECT
        f.key, f.kind, f.verdict, f.reviewed_by, f.reviewed_at,
        coalesce(f.concept_id, endpoint.endpoint_id) AS concept_id,
        f.endpoint, f.term, f.timepoint, f.arm, arm.kind::text AS arm_kind, CASE WHEN arm.problems = '{}' THEN arm.n END AS arm_n,
        given.interventions, f.versus, f.subgroup, f.versus_subgroup,
        CASE WHEN subgroup.id IS NOT NULL THEN subgroup.treatment_lines
            ELSE (SELECT treatment_lines FROM trial_subgroups WHERE publication_id = p.id AND name = 'Overall')
        END AS treatment_lines,
        f.data_cutoff, f.assessor, f.analysis_set, f.variant, f.statistic, f.measure,
        f.value_op, f.value, f.value_status, f.unit,
        f.interval, f.ci_level, f.low, f.low_status, f.high, f.high_status,
        f.p_op, f.p, f.p_sides, f.margin,
        f.grade_min, f.grade_max, f.serious, f.related, f.counts, f.n, f.total, f.percent_op, f.percent,
        f.quote, f.quote_start, f.quote_end, f.arm_support, f.problems, f.notes,
        CASE WHEN later.doubt IS NULL THEN later.label END AS superseded_by,
        later.label || ' may report the same result: ' || later.doubt AS order_unclear,
        array_remove(ARRAY[
            CASE WHEN p.hidden THEN 'hidden' END,
            CASE WHEN p.retracted THEN 'retracted' END,
            CASE WHEN f.verdict IN ('flagged', 'rejected') THEN f.verdict END,
            CASE WHEN later.label IS NOT NULL AND later.doubt IS NULL THEN 'superseded' END
        ], NULL) AS left_out
    FROM reviewed_facts f
    LEFT JOIN trial_endpoints endpoint ON endpoint.publication_id = p.id AND endpoint.name = f.endpoint
    LEFT JOIN trial_arms arm ON arm.publication_id = p.id AND arm.name = f.arm
    LEFT JOIN trial_subgroups subgroup ON subgroup.publication_id = p.id AND subgroup.name = f.subgroup
    LEFT JOIN (
        SELECT arm, array_agg(name) AS interventions
        FROM publication_interventions WHERE publication_id = p.id GROUP BY arm
    ) AS given ON given.arm = f.arm
    LEFT JOIN (
        SELECT DISTINCT ON (s.key) s.key, s.doubt, publication_label(other.id, other.pmid, other.doi) AS label
        FROM supersessions s JOIN publications other ON other.id = s.by_publication_id
        WHERE s.publication_id = p.id AND other.llm_data_processed AND NOT other.hidden AND NOT other.retracted
        ORDER BY s.key, s.doubt NULLS FIRST, other.year DESC NULLS LAST, other.id DESC
    ) AS later ON later.key = f.key
    WHERE f.publication_id = p.id OFFSET 0
) AS f
WHERE p.llm_data_processed;

CREATE VIEW evidence AS SELECT * FROM all_evidence WHERE left_out = '{}';

CREATE VIEW evidence_left_out AS
SELECT left_out[1] AS reason, count(*) AS facts FROM all_evidence WHERE left_out <> '{}' GROUP BY 1;
