"""Sentences with model-labelled UD annotation, each word as form/lemma/UPOS/XPOS/head/label/name."""

SENTENCES = {
    "Ada Lovelace lived in London.": (
        "Ada/Ada/PROPN/NNP/3/nsubj/B-PERSON Lovelace/Lovelace/PROPN/NNP/1/flat/E-PERSON lived/live/VERB/VBD/0/root/O "
        "in/in/ADP/IN/5/case/O London/London/PROPN/NNP/3/obl/S-GPE ././PUNCT/./3/punct/O",
        "(ROOT (S (NP (NNP Ada) (NNP Lovelace)) (VP (VBD lived) (PP (IN in) (NP (NNP London)))) (. .)))",
    ),
    "She was not a poet.": (
        "She/she/PRON/PRP/5/nsubj/O was/be/AUX/VBD/5/cop/O not/not/PART/RB/5/advmod/O a/a/DET/DT/5/det/O "
        "poet/poet/NOUN/NN/0/root/O ././PUNCT/./5/punct/O",
        "(ROOT (S (NP (PRP She)) (VP (VBD was) (RB not) (NP (DT a) (NN poet))) (. .)))",
    ),
    "It was built by engineers, students and teachers.": (
        "It/it/PRON/PRP/3/nsubj:pass/O was/be/AUX/VBD/3/aux:pass/O built/build/VERB/VBN/0/root/O by/by/ADP/IN/5/case/O "
        "engineers/engineer/NOUN/NNS/3/obl:agent/O ,/,/PUNCT/,/7/punct/O students/student/NOUN/NNS/5/conj/O "
        "and/and/CCONJ/CC/9/cc/O teachers/teacher/NOUN/NNS/5/conj/O ././PUNCT/./3/punct/O",
        "(ROOT (S (NP (PRP It)) (VP (VBD was) (VP (VBN built) (PP (IN by) "
        "(NP (NNS engineers) (, ,) (NNS students) (CC and) (NNS teachers))))) (. .)))",
    ),
    'He typed 😀 and "𠀀" today.': (
        "He/he/PRON/PRP/2/nsubj/O typed/type/VERB/VBD/0/root/O 😀/😀/SYM/SYM/2/obj/O and/and/CCONJ/CC/6/cc/O "
        '"/"/PUNCT/``/6/punct/O 𠀀/𠀀/X/FW/3/conj/O "/"/PUNCT/\'\'/6/punct/O today/today/NOUN/NN/2/obl:unmarked/S-DATE '
        "././PUNCT/./2/punct/O",
        "(ROOT (S (NP (PRP He)) (VP (VBD typed) (NP (SYM 😀) (CC and) (`` \") (FW 𠀀) ('' \")) "
        "(NP-TMP (NN today))) (. .)))",
    ),
}


def conllu(text):
    """The annotation of a text made of these sentences."""
    blocks = []
    for sentence in sorted((sentence for sentence in SENTENCES if sentence in text), key=text.index):
        words, tree = SENTENCES[sentence]
        lines, rest = [f"# text = {sentence}", f"# constituency = {tree}"], sentence
        for i, word in enumerate(words.split(), 1):
            form, lemma, pos, tag, head, dep, name = word.split("/")
            rest = rest.lstrip().removeprefix(form)
            misc = f"ner={name}" + ("|SpaceAfter=No" if rest[:1].strip() else "")
            lines.append("\t".join([str(i), form, lemma, pos, tag, "_", head, dep, "_", misc]))
        blocks.append("\n".join(lines) + "\n\n")
    return "".join(blocks)


def document(annotation):
    """A real Stanza `Document`, as its pipeline would leave it."""
    from stanza.utils.conll import CoNLL

    built = CoNLL.conll2doc(input_str=annotation, reconstruct_text=True)
    built.build_ents()
    return built
