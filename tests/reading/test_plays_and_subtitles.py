import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.errors import Refusal
from corpora.reading.book import read_book
from corpora.text.languages import ENGLISH
from tests.reading.writing import STORY, TEXT, paragraph, pdf, printed, run, word

SPEECHES = list(zip(("Cook", "Mrs. Bell", "Cook"), STORY, strict=True))
QUICK_TALK = [
    "Where have you been all the morning?",
    "Down at the boat.",
    "Alone?",
    "Yes.",
    "Mr. Bell was asking for you, and he did not look pleased.",
    "He never does when the wind is in the east.",
    "You had better go and find him before he finds you.",
]
LABELS = {
    "capitals and colon": "{NAME}: {speech}",
    "capitals and stop": "{NAME}. {speech}",
    "capitals and tab": "{NAME}\t{speech}",
    "capitals alone": "{NAME} {speech}",
    "capitals and dash": "{NAME} — {speech}",
    "capitals above": "{NAME}\n{speech}",
    "capitals and stop above": "{NAME}.\n{speech}",
    "screenplay": "          {NAME}\n{speech}",
    "interview": "A: {speech}",
    "colon": "{name}: {speech}",
    "stop": "{name}. {speech}",
    "italic": "_{name}._ {speech}",
    "above": "{name}\n{speech}",
    "round direction": "{NAME} (turning away): {speech} (She sits.)",
    "square direction": "{NAME}. [_Aside._] {speech} [Exit.]",
    "French direction": "{NAME}, à part.— {speech}",
}


def set_out(label, speeches):
    return [label.format(name=name, NAME=name.upper(), speech=speech) for name, speech in speeches]


def wrapped(speeches):
    return [
        "\n".join(textwrap.fill(line, expand_tabs=False) for line in each.split("\n")) for each in speeches
    ]


@pytest.mark.parametrize("label", LABELS.values(), ids=LABELS)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_play_gives_its_speeches_however_it_marks_the_speakers(label, gap):
    speeches = set_out(label, SPEECHES)
    assert printed(gap.join(speeches)) == STORY
    assert printed(gap.join(wrapped(speeches))) == STORY


@pytest.mark.parametrize("label", LABELS.values(), ids=LABELS)
def test_short_speeches_run_on_into_one_passage(label):
    speeches = set_out(label, zip(["Cook", "Mate"] * 4, QUICK_TALK, strict=False))
    assert printed("\n\n".join(speeches)) == [" ".join(QUICK_TALK)]


def test_a_play_in_a_pdf():
    lines = "\n".join(wrapped(set_out("{name}: {speech}", SPEECHES))).split("\n")
    assert printed(pdf([lines]), "play.pdf") == STORY


@pytest.mark.parametrize(
    "layout",
    [
        "<p><b>{name}</b> {speech}</p>",
        "<p><span class=speaker>{name}.</span> <i class=stage-direction>Softly.</i> {speech}</p>",
        "<dt>{name}</dt><dd>{speech}</dd>",
        "<p>{NAME}<br>{speech}</p>",
        "<tr><th>{name}:</th><td><p>{speech}</p></td></tr>",
    ],
)
def test_a_play_in_html(layout):
    body = "".join(set_out(layout, SPEECHES))
    assert printed(f"<html><table>{body}</table>" if "<tr>" in body else f"<html>{body}") == STORY


def test_a_play_in_word():
    bold = [paragraph(run(name, "<w:b/>"), run(f" {speech}")) for name, speech in SPEECHES]
    assert printed(word("".join(bold))) == STORY
    rows = ["".join(f"<w:tc>{paragraph(run(cell))}</w:tc>" for cell in row) for row in SPEECHES]
    assert printed(word(f"<w:tbl><w:tr>{'</w:tr><w:tr>'.join(rows)}</w:tr></w:tbl>")) == STORY


def test_stage_directions_are_never_played():
    first, second, third = set_out("{NAME}: {speech}", SPEECHES)
    first = first.replace("pears. She", "pears. (Pause.) She").replace(
        "at the back", "[_pointing_] at the back"
    )
    third = third.replace("COOK:", "Both of them:")
    doubtful = "COOK: I think (she sits) that it will rain. I saw [the boat] leave."
    directions = "Enter the mate, with a rope.\n\n(The lights go down, and a bell rings.)"
    book = read_book("\n\n".join([first, directions, second, doubtful, third]).encode(), "a", ENGLISH)
    assert [passage.cut.printed for passage in book.passages] == STORY
    assert "Stage directions" in book.left_out


def test_a_story_is_not_taken_for_a_play():
    story = [
        f"Mr. Bell said so. {STORY[0]}",
        f"Mr. Bell (a fisherman) agreed. {STORY[1]}",
        f"Listen: {STORY[2]}",
    ]
    assert read_book("\n\n".join(story).encode(), "a", ENGLISH).prose == "\n\n".join(story)


def test_a_scene_in_a_novel_leaves_the_novels_brackets_alone():
    story = [text.replace("wet bench", "wet (and cold) bench") for text in STORY] * 3
    scene = '<table><tr><td epub:type="z3998:persona">The Cat</td><td>Go away, dog.</td></tr></table>'
    assert printed(f"<html><p>{'<p>'.join(story)}</p>{scene}") == story[:3]


CUES = [cue for text in STORY for cue in textwrap.wrap(text, 60)]
SUBTITLES = {
    "srt": ("", "{n}\r\n00:00:{n:02},000 --> 00:00:{n:02},900\r\n{{\\an8}}<i>{cue}</i>\r\n\r\n"),
    "srt with no gaps": ("", "{n}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{cue}\n"),
    "vtt": (
        "\ufeffWEBVTT\n\nNOTE It was checked by a friend.\n\n",
        "cue-{n}\n00:{n:02}.000 --> 00:{n:02}.900 align:start\n<v Cook>{cue}&nbsp;[gulls cry]\n\n",
    ),
    "scrolling": ("WEBVTT\n\n", "00:{n:02}.000 --> 00:{n:02}.900\n{before}\n{cue}\n\n"),
    "sbv": ("", "0:00:{n:02}.000,0:00:{n:02}.900\n{cue}\n\n"),
    "ass": (
        "[Script Info]\n[Events]\n",
        "Dialogue: 0,0:00:{n:02}.00,0:00:{n:02}.90,Main,,0,0,0,,{{\\i1}}{cue}\\N\n",
    ),
    "ttml": ('<?xml version="1.0"?><tt xmlns="http://www.w3.org/ns/ttml">', '<p begin="{n}s">{cue}<br/></p>'),
    "microdvd": ("", "{{{n}0}}{{{n}9}}{cue}\n"),
    "transcript": ("", "0:{n:02}\n{cue}\n"),
    "stamped lines": ("", "[00:00:{n:02}] {cue}\n"),
}


def subtitled(cues, kind="srt"):
    head, layout = SUBTITLES[kind]
    pairs = enumerate(zip(cues, ["", *cues], strict=False), 1)
    return head + "".join(layout.format(n=n, cue=cue, before=before or " ") for n, (cue, before) in pairs)


@pytest.mark.parametrize("kind", SUBTITLES)
def test_subtitles_are_read_in_every_format(kind):
    assert printed(subtitled(CUES, kind)) == STORY


def test_subtitles_lose_their_speakers_sounds_signs_and_songs():
    cues = [
        "The harbour, at dawn",
        "♪ Row the boat ashore ♪",
        "COOK: Where have you been...",
        "...all the morning?",
        "- Down at the boat.\n- (softly) Alone?",
        "[door slams]",
        ">> Old Mate: Yes.",
        *QUICK_TALK[4:],
    ]
    assert printed(subtitled(cues)) == [" ".join(QUICK_TALK)]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(20, 90), st.sampled_from(list(SUBTITLES)))
def test_where_the_cues_are_cut_makes_no_difference(width, kind):
    assert printed(subtitled(textwrap.wrap(TEXT.replace("\n\n", " "), width), kind)) == STORY


def test_captions_with_no_punctuation_are_refused_with_the_cause():
    with pytest.raises(Refusal, match="Unfinished sentences"):
        printed(subtitled([cue.lower().replace(".", "").replace("“", "") for cue in CUES]))
