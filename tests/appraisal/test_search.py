from sqlalchemy import select, text, update

from models.appraisal import SearchWord
from models.publication import Publication
from services.appraisal.counterfactual import ResearchQuestion
from services.appraisal.search import candidates_for, search
from services.appraisal.search_index import index_size, update_index


def asking(*keywords, claim="", topic=()):
    fixed = {"question": "", "reasoning": "", "claim_number": 1, "priority": "HIGH", "topic_keywords": topic}
    return ResearchQuestion(target_claim=claim, search_keywords=keywords, **fixed)


def store(session, *papers):
    rows = [Publication(**(paper if isinstance(paper, dict) else {"abstract": paper})) for paper in papers]
    session.add_all(rows)
    session.commit()
    update_index(session)
    return [row.id for row in rows]


def test_rare_words_and_titles_count_most_however_few_papers_are_scored(database):
    with database() as session:
        titled = {"title": "Zelmotinib", "abstract": "Survival in cancer."}
        *common, rare, in_title, both = store(
            session, *["Survival in cancer."] * 8, "Zelmotinib rash.", titled, "Survival in thymic cancer."
        )
        question = asking("zelmotinib", "survival", "cancer")
        assert search(session, question, 2) == search(session, question, 2, pool=2) == [in_title, rare]
        assert search(session, question, 1, excluding=in_title) == [rare]
        assert search(session, asking("thymic", "survival", "cancer"), 1, pool=1) == [both]
        assert candidates_for(session, [asking("survival"), asking("rash")], 2) == [common[0], rare]


def test_naming_the_topic_in_several_ways_does_not_beat_answering_the_question(database):
    with database() as session:
        *_, synonyms, answer, by_synonym = store(
            session, *["Zelmotinib."] * 3, "Zelmotinib (Zelmex, ZM99).", "Zelmotinib and rash.", "Zelmex and rash."
        )
        question = asking("rash", topic=["zelmotinib", "Zelmex", "ZM99", "unheard of"])
        assert search(session, question, 2) == [answer, by_synonym]
        assert synonyms in search(session, question, 6)


def test_spelling_and_punctuation_do_not_hide_a_paper(database):
    with database() as session:
        (id,) = store(session, "Anaemia and tumour flare with docetaxel/cisplatin in non‑small–cell Crohn's disease.")
        for keyword in ("anemia", "tumor flare", "cisplatin", "non-small cell", "Crohn’s"):
            assert search(session, asking(keyword), 5) == [id], keyword
        for keyword in ("the", "' & !", "\\:*", "x.org/a'b\\c", "cisplatin ototoxicity"):
            assert search(session, asking(keyword, claim="Docetaxel works."), 5) == [], keyword


def test_the_index_follows_the_publications_and_never_holds_a_report(database):
    body = [{"heading": "", "text": "Alfamab at length."}]
    with database() as session:
        revised, hidden, long, _, _ = store(
            session,
            "Alfamab.",
            "Alfamab too.",
            {"full_text": body},
            {"full_text": body, "confidential": True},
            {"title": "Alfamab"},
        )
        assert set(search(session, asking("alfamab"), 9)) == {revised, hidden, long}

        session.execute(update(Publication).where(Publication.id == revised).values(abstract="Betamab."))
        session.execute(update(Publication).where(Publication.id == hidden).values(hidden=True))
        session.execute(update(Publication).values(llm_data={"any": "change"}))
        assert (update_index(session), update_index(session), index_size(session)) == (2, 0, 2)
        assert [search(session, asking(word), 9) for word in ("alfamab", "betamab")] == [[long], [revised]]
        counted = select(SearchWord.word, SearchWord.entries).where(SearchWord.entries != 0, SearchWord.word != "")
        true = text("SELECT word, ndoc FROM ts_stat('SELECT words FROM search_entries')")
        assert set(session.execute(counted)) == set(session.execute(true))
