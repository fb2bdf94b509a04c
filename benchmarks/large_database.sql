-- An invented database: 216,000 publications, of which 76,000 have evidence, with 403,000 outcome measures,
-- 100,000 comparisons and 150,000 adverse events. Drugs and diseases are skewed, as real ones are.

-- Foreign keys hold by construction, and checking them would take most of the time.
SET LOCAL session_replication_role = replica;
SET LOCAL work_mem = '128MB';
SELECT setseed(0.5);

CREATE TEMP TABLE listed ON COMMIT DROP AS
SELECT kind, id, name, count(*) OVER (PARTITION BY kind) AS size,
    row_number() OVER (PARTITION BY kind ORDER BY name NOT IN ('Pembrolizumab', 'Non-small cell lung cancer'), md5(name)) AS rank
FROM concepts;

CREATE TEMP TABLE paper ON COMMIT DROP AS
SELECT n, id, drug.name AS drug, drug.concept AS drug_id, disease.name AS disease, disease.concept AS disease_id,
    'Median progression-free survival was 9.5 months (95% CI 7.2-12.1) with ' || drug.name
        || ' and 5.1 months with placebo (HR 0.62, 95% CI 0.41-0.93; p=0.02).' AS quote,
    (2000 + n % 26) || '-06' AS cutoff
FROM (SELECT n, n * 216000 / 76000 AS id, random() ^ 2 AS a, random() ^ 2 AS b FROM generate_series(1::bigint, 76000) n) AS drawn
JOIN (SELECT name, id AS concept, rank FROM listed WHERE kind = 'drug') AS drug ON drug.rank = 1 + floor(a * 200)
JOIN (SELECT name, id AS concept, rank FROM listed WHERE kind = 'disease') AS disease ON disease.rank = 1 + floor(b * 60);

INSERT INTO publications (id, pmid, title, abstract, journal, year, retracted, llm_data_processed)
SELECT id, (30000000 + id)::text,
    coalesce(drug || ' versus placebo in advanced ' || disease || ': a randomised, double-blind trial', 'A review, part ' || id),
    coalesce(quote, '') || repeat(' Patients were enrolled at ' || id % 97 || ' hospitals and followed until progression.', 20),
    'Journal of Invented Oncology', 2001 + coalesce(n, id) % 26, id % 997 = 0, n IS NOT NULL
FROM generate_series(1, 216000) AS id LEFT JOIN paper USING (id) ORDER BY id;
SELECT setval(pg_get_serial_sequence('publications', 'id'), 216000);

INSERT INTO collection_members SELECT 'lung', id FROM paper WHERE disease LIKE '%lung%';

-- One report in three shares its trial with the one before.
INSERT INTO publication_clinical_trials (publication_id, registry_id, sources)
SELECT id, 'NCT' || lpad((n - (n % 3 = 0)::int)::text, 8, '0'), '{abstract}' FROM paper ORDER BY id;

INSERT INTO trial_reports (publication_id, phase, randomized, participants, population, data_cutoff, omissions)
SELECT id, (1 + n % 3)::text, true, 120, 'adults with advanced ' || disease, cutoff,
    CASE WHEN n % 10 = 0 THEN '[{"text": "9.5", "start": 37, "end": 40}]' ELSE '[]' END::jsonb
FROM paper ORDER BY id;

INSERT INTO trial_arms (publication_id, name) SELECT id, unnest(ARRAY[drug, 'placebo']) FROM paper ORDER BY id;

INSERT INTO publication_interventions (publication_id, arm, name, drug_id, link_source)
SELECT id, unnest(ARRAY[drug, 'placebo']), unnest(ARRAY[drug, 'placebo']), unnest(ARRAY[drug_id, NULL]), unnest(ARRAY['code', NULL])
FROM paper ORDER BY id;

INSERT INTO trial_subgroups (publication_id, name, treatment_lines)
SELECT id, (ARRAY['Overall', 'PD-L1 positive', 'brain metastases'])[k], jsonb_build_array((ARRAY['1L', '2L', '2L+', '3L+', 'adjuvant'])[1 + n % 5])
FROM paper, generate_series(1, 2 + (n <= 36000)::int) AS k ORDER BY id;

INSERT INTO trial_disease_details (publication_id, key, name, disease_id, link_source, biomarkers)
SELECT id, k::text, CASE k WHEN 1 THEN disease ELSE 'solid tumours, type ' || n % 500 END,
    CASE k WHEN 1 THEN disease_id END, CASE k WHEN 1 THEN 'code' END,
    CASE n % 7 WHEN 0 THEN '[{"name": "EGFR", "status": "mutated"}]' WHEN 1 THEN '[{"name": "HER2", "status": "positive"}]' ELSE '[]' END::jsonb
FROM paper, generate_series(1, 1 + (n <= 7000)::int) AS k ORDER BY id;

INSERT INTO trial_endpoints (publication_id, name, endpoint_id, link_source)
SELECT paper.id, (ARRAY['PFS', 'OS', 'ORR', 'score ' || n % 900])[k], listed.id, CASE WHEN k < 4 THEN 'code' END
FROM paper CROSS JOIN generate_series(1, 3 + (n <= 10000)::int) AS k
LEFT JOIN listed ON kind = 'endpoint' AND name = (ARRAY['Progression-free survival', 'Overall survival', 'Objective response rate'])[k]
ORDER BY paper.id;

INSERT INTO trial_outcome_measures (
    publication_id, key, arm, subgroup, endpoint, statistic, value, unit, "interval", ci_level, low, high,
    data_cutoff, quote, quote_start, quote_end, arm_support, problems
)
SELECT id, left(md5('m' || k), 20), (ARRAY['placebo', drug])[1 + k % 2], 'Overall', (ARRAY['PFS', 'OS', 'ORR'])[(k + 1) / 2],
    'median', round((5 + random() * 10)::numeric, 1), 'months', 'CI', 95, 4.2, 16.1, cutoff, quote, 0, length(quote), 'confirmed',
    CASE WHEN random() < 0.03 THEN '{"value 9.6 is not printed in the quote."}' ELSE '{}' END::text[]
FROM paper, generate_series(1, 5 + (n <= 23000)::int) AS k ORDER BY id;

INSERT INTO trial_comparisons (
    publication_id, key, arm, versus, subgroup, endpoint, measure, value, "interval", ci_level, low, high, p, p_op,
    data_cutoff, quote, quote_start, quote_end
)
SELECT id, left(md5('c' || k), 20), drug, 'placebo', 'Overall', (ARRAY['PFS', 'OS'])[k], 'HR', round((0.5 + random() * 0.4)::numeric, 2),
    'CI', 95, 0.41, 0.93, 0.02, '=', cutoff, quote, 0, length(quote)
FROM paper, generate_series(1, 1 + (n <= 24000)::int) AS k ORDER BY id;

INSERT INTO adverse_events (
    publication_id, key, arm, subgroup, term, endpoint_id, classification_source, grade_min, grade_max, n, percent,
    data_cutoff, quote, quote_start, quote_end
)
SELECT paper.id, left(md5('a' || k), 20), drug, 'Overall', name, listed.id, 'code', 2 * k - 1, 5, 6, 10, cutoff, quote, 0, length(quote)
FROM paper CROSS JOIN generate_series(1, 1 + (n <= 74000)::int) AS k
JOIN listed ON kind = 'adverse_event' AND rank = 1 + (n + k) % 100 ORDER BY paper.id;

INSERT INTO supersessions
SELECT earlier.id, key, later.id, CASE WHEN later.n % 2 = 0 THEN 'a data cutoff is not stated' END
FROM paper later JOIN paper earlier ON earlier.n = later.n - 1 AND later.n % 3 = 0
JOIN trial_outcome_measures ON publication_id = earlier.id AND endpoint <> 'ORR';

INSERT INTO fact_reviews (publication_id, key, kind, decision, stands, fact, original, covers, source_hash, reviewer)
SELECT p.id, key, 'measurement', 'accepted', true, jsonb_strip_nulls(to_jsonb(m)), jsonb_strip_nulls(to_jsonb(m)), key, source_hash, 'benchmark'
FROM trial_outcome_measures m JOIN publications p ON p.id = publication_id WHERE m.id % 80 = 0;

INSERT INTO step_results (subject_id, step, state, reason, source_hash, input_hash, output_hash)
SELECT id, step, state, CASE state WHEN 'failed' THEN 'The answer was cut off' END, source_hash, source_hash, 1
FROM publications
JOIN (SELECT name AS step FROM workflow_steps WHERE workflow = 'publications') AS steps
    ON llm_data_processed OR step = 'extract_trial_identifier',
LATERAL (SELECT CASE WHEN id % 500 = 0 AND NOT llm_data_processed THEN 'failed' ELSE 'done' END AS state) AS ended
ORDER BY id, step;
