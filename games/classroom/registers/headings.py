"""The words that schools' systems put at the head of a column, and in rows that are no pupil's."""

import re
from enum import Enum, auto

from games.accounts.rosters import plain_words


class Holds(Enum):
    GIVEN = auto()
    SURNAME = auto()
    SECOND_SURNAME = auto()
    FULL = auto()
    NAME = auto()  # The surname beside "Vorname", the given name beside "Apellidos", or alone all of it.
    PUPIL = auto()  # "Student", which can as well head a column of numbers, or be someone's role.


def _phrase(text: str) -> str:
    return "".join(plain_words(text))


def _phrases(listed: str) -> frozenset[str]:
    return frozenset(map(_phrase, listed.split(",")))


_GIVEN = _phrases("""
    first, first name, first names, forename, forenames, given, given name, given names, christian name,
    fname, known as, vorname, vornamen, rufname, prénom, prénoms, nombre de pila, primer nombre,
    primeiro nome, voornaam, roepnaam, imię, imiona, förnamn, fornavn, etunimi, jméno, keresztnév, prenume,
    ad, adı, όνομα, enw cyntaf, 名, 이름, שם פרטי, الاسم الأول
""")
_SURNAME = _phrases("""
    last, last name, surname, surnames, family, family name, second name, lname, long name, nachname,
    familienname, zuname, langname, nom de famille, nom de naissance, apellido, apellidos, primer apellido,
    apellido 1, 1er apellido, apellido paterno, cognome, cognoms, sobrenome, apelido, último nome,
    achternaam, nazwisko, efternamn, etternavn, efternavn, sukunimi, příjmení, vezetéknév, soyad, soyadı,
    фамилия, прізвище, επώνυμο, cyfenw, 姓, 성, שם משפחה, اسم العائلة
""")
_SECOND_SURNAME = _phrases("segundo apellido, apellido 2, 2º apellido, 2do apellido, apellido materno")
_FULL = _phrases("""
    full name, display name, sortable name, vollständiger name, anzeigename, vor und nachname, nom complet,
    nombre completo, nome completo, nominativo, volledige naam, фио, фи, полное имя, піб, ονοματεπώνυμο,
    氏名, 姓名, 学生姓名, 성명, họ và tên, שם מלא, الاسم الكامل, اسم الطالب
""")
_NAME = _phrases("""
    name, names, namen, nom, noms, nombre, nombres, nome, naam, namn, navn, nimi, név, nume, nama, enw,
    имя, ім’я, 名前, 名字, שם, الاسم
""")
_PUPIL = _phrases("""
    student, students, pupil, pupils, child, childs, children, learner, learners, participant, participants,
    attendee, member, schüler, schülerin, schülerinnen, schülers, teilnehmer, élève, élèves, lélève,
    étudiant, étudiants, alumno, alumna, alumnos, alumnado, estudiante, estudiantes, alunno, studente, aluno,
    leerling, uczeń, ucznia, elev, öğrenci, ученик, ученика, ученики, учащийся, учащегося, учащиеся,
    обучающийся, обучающегося, студент, студента, учень, учня, 学生, 生徒
""")
_PREFERRED = _phrases("preferred, chosen, usual, usuel, dusage")
_ASIDES = _phrases("legal, official, s, of, the, in, innen, des, der, de, du, del, do, da, a, e, l")
_BETWEEN = _phrases("and, und, et, y, i, и, en, och, middle, отчество")
_OTHER_HEADINGS = _phrases("""
    email, email address, mail, id, class, form, group, year, grade, gender, sex, dob, date of birth, notes,
    username, klasse, geburtsdatum, classe, sexe, curso, grupo, correo, класс, пол, дата рождения, nr, no
""")
_STAFF = _phrases("""
    teacher, non editing teacher, instructor, ta, teaching assistant, organizer, organiser, owner, manager,
    observer, designer, lehrer, lehrkraft, trainer/in, enseignant, professeur, profesor, учитель
""")
_ANSWERS = _phrases("""
    male, female, boy, girl, yes, true, false, none, present, absent, active, männlich, weiblich, masculin,
    féminin, hombre, mujer, муж, жен
""")
_NO_PUPIL = _phrases("""
    points possible, test student, student test, points, date, class average, average, overall average, mean,
    total, totals, grand total, count, sum, summe, gesamt, durchschnitt, moyenne, moyenne de la classe,
    promedio, итого, всего
""")
_OF_A_TITLE = _phrases("""
    class, register, roster, list, year, period, total, page, printed, generated, exported, report, pupils,
    students, klasse, klassenliste, seite, classe, liste, élèves, clase, lista, curso, grupo, класс, класса,
    список, всего, итого
""")
_ROLE = _phrases("role, roles, rolle, rollen, rôle, rôles, rol, роль, роли, type")


def what_it_holds(heading: str) -> Holds | None:
    """Only if all of it is understood, so "Parent's first name" and "Class name" hold nothing."""
    words = _heading_words(heading)
    core = [word for word in words if word not in _QUALIFIERS]
    if not core:
        return Holds.PUPIL if _PUPIL.intersection(words) else None
    for phrase in ("".join(words), "".join(core)):
        for holds, phrases in _KINDS:
            if phrase in phrases:
                return Holds.GIVEN if holds is Holds.NAME and is_preferred(heading) else holds
    parts = [word for word in core if word not in _BETWEEN]
    halves = (("".join(parts[:cut]), "".join(parts[cut:])) for cut in range(1, len(parts)))
    is_both = any({first, second} <= _PARTS for first, second in halves)
    return Holds.FULL if is_both and "middle" not in core[:1] else None


def is_preferred(heading: str) -> bool:
    return not _PREFERRED.isdisjoint(plain_words(_spaced(heading)))


def is_other_heading(cell: str) -> bool:
    return _phrase(cell) in _OTHER_HEADINGS


def is_role_heading(cell: str) -> bool:
    return _phrase(cell) in _ROLE


def is_staff_role(cell: str) -> bool:
    return _phrase(cell) in _STAFF


def is_stock_word(cell: str) -> bool:
    """A role, a sex or an answer, which a column without a heading may be full of."""
    return _phrase(cell) in _STOCK_WORDS


def is_no_pupil(label: str) -> bool:
    return _phrase(label) in _NO_PUPIL


def is_like_a_title(text: str) -> bool:
    """Page and Lista are surnames too, so one such word is not enough."""
    words = plain_words(text)
    signs = sum(word in _OF_A_TITLE for word in words)
    has_figure = any(letter.isdigit() for letter in text)
    return text.startswith(("#", "sep=")) or ":" in text or signs + has_figure > 1


_KINDS = (
    (Holds.GIVEN, _GIVEN),
    (Holds.SURNAME, _SURNAME),
    (Holds.SECOND_SURNAME, _SECOND_SURNAME),
    (Holds.FULL, _FULL),
    (Holds.NAME, _NAME),
)
_QUALIFIERS = _PUPIL | _PREFERRED | _ASIDES
_PARTS = _GIVEN | _SURNAME | _NAME
_STOCK_WORDS = _PUPIL | _STAFF | _ANSWERS


def _spaced(heading: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", heading)


def _heading_words(heading: str) -> list[str]:
    """Without a remark in brackets."""
    return plain_words(_spaced(re.sub(r"\([^()]*\)|\[[^\[\]]*\]", " ", heading)))
