"""Words that are not obscene, but keep the prose around them off a classroom wall. A * is any ending."""

from functools import cache

from corpora.text.languages import Language

_RACE_AND_CREED = """
    savage* barbar* heathen* pagan* infidel* uncivili* indian* aborigin* halfbreed* half-breed* half-caste*
    tribe* natives wigwam* red-man red-men red-skin* pale-face* paleface* white-man white-men white-folk*
    white-people whites blacks black-man black-men black-fellow* black-boy* black-woman colored-man
    colored-men colored-people colored-woman coloured-man dusky swarthy sable tawny negr* ethiop* african*
    slave* enslav* jew jews jewish jewess* hebrew* gipsy gipsies gypsy gypsies turk turks turkish moorish
    moslem* mahom* moham* arab arabs oriental* chinam* chinese papist* popish popery jesuit* dutchm* irishm*
    portuguese races inferior-race black-servant* cherokee marse massa mammy minstrels
"""
_SEX = """
    sexes sexual* lust lusts lustful* harlot* concubin* paramour* ravish* seduc* voluptu* sensual* wanton*
    licentious* adulter* debauch* virgin virgins virginity chaste chastity unchaste naked* strumpet* hussy
    hussies wench* lay-with lain-with lie-with slept-with sleep-with bed-with my-bed-and his-bed-and
    made-love make-love making-love amorous* harem* seraglio* profliga* libertine* maidenhead
"""
_GORE = """
    gore gory bloody bloodshed bloodstain* blood-stain* bleed* bled corpse* carcas* entrails bowels brains
    skull* scalp* slaughter* massacr* butcher* mangl* mutilat* behead* tortur* strangl* stab stabs stabb*
    suicid* gallows hanged murder* assassin* flay* gash* slay* slew slain throat throats dead-body
    dead-bodies vultures cut-off-his cut-off-her cut-off-their cut-his cut-her hack* devour* severed
    to-pieces limb-from
"""
# The rest spoil only their own sentence, unless a paragraph dwells on violence.
_VIOLENCE = """
    kill* blood* wound wounds wounded spear* smote smite* pierc* flog* whipp* thrash* lash lashed cudgel*
    corporal-punishment coffin* belly bullet* dead death deaths shot shoot* poison* pistol* beat-him
    beat-her beat-me struck-him struck-her struck-me hit-him dying sacked molest* agony agonies deadly
    cruelty cruelly threshing gatling axes a-blow his-neck cart-whip the-rod whips punish-him punish-her
    drowned perish* kicked blows duel* flung-her dragged-her the-body his-body her-body bodies
"""
_INSULTS_AND_OATHS = """
    idiot* imbecil* lunatic* maniac* madman madmen crippl* deform* dwarf* hunchback* dumb insane crazy
    stupid* ugly fat wretch wretches fiend* brute brutes deuce more-wine domestics lower-classes
    lower-orders low-born ill-bred vulgar* devil* hell hellish curse* accursed confound* drunk* tipsy
    intoxicat* brandy rum whisky whiskey grog gin liquor* champagne punch toddy smoking my-pipe his-pipe
    tobacco cigar* opium effemina* womanish womanly unwomanly manly unmanly womankind feminine female*
    old-maid* spinster* mistress mistresses women womans womens like-a-woman as-a-woman of-a-woman
    for-a-woman a-woman-should woman-is every-woman a-prize my-prize his-prize your-prize
    only-a-woman mere-woman level-of-her
"""
_CHANGED_MEANING = """
    gay gayer gayest queer* ejaculat* bosom* bust lusti* breast* erect* loins womb thigh* niggard* fagot*
    faggot* booby booty puss cocked asses bondage
"""
_ARCHAIC = """
    thee thou thy thine thyself ye hath hast hadst doth dost didst shalt wilt wouldst couldst shouldst canst
    wert saith tis twas twere twill twould ere oer eer neer een nay yea aye ay nought naught aught methinks
    methought whilst whereon whereat wherefore whence thence thither hither whither forsooth prithee anon
    betwixt spake sate fain builded hearken* vouchsafe* fair-sir sooth fy viz etc to-day to-morrow to-night
"""
_DIALECT = "aint haint er em yer ter wot wid dat dem dey ud un ef ben kin git sech thar nothin somethin goin"

_UNFIT_SUBJECTS = {
    "en": _RACE_AND_CREED + _SEX + _GORE,
    "de": """
        mohr mohren mulatt* rothaut rothäute halbblut hottentott* untermensch* wollust wollüst* dirne dirnen
        unzucht vergewaltig* beischlaf bordell* sexuell* leiche leichen leichnam* eingeweide gedärm*
        enthaupt* verstümmel* folter* gefoltert selbstmord* blutüberströmt blutlache massak* erdrossel*
    """,
    "fr": """
        les-sauvages des-sauvages mulatre* peaux-rouges moricaud* prostitu* courtisane* concubin* fornica*
        adultere* inceste* luxure volupt* debauch* viol sexuel* seins cadavre*
        entrailles decapit* egorg* eventr* mutil* tortur* suicid* massacr* carnage* ensanglant*
        sanglant* etrangl* infideles eunuque* coupa-sa-tete coupa-la-tete trancha-la-tete
    """,
    "es": """
        los-salvajes unos-salvajes mulat* pieles-rojas cafre cafres lujuri* lasciv* concubin* fornic*
        adulteri* prostitu* burdel* sexual* cadaver* degoll* decapit* destrip* mutil* tortur* suicid*
        masacr* ensangrent* descuartiz* estrangul*
    """,
    "ru": """
        дикар* инород* басурман* чухон* похот* разврат* проститу* изнасил* любовниц* бордел* секс* труп трупа
        трупы трупов трупом кишки обезглав* окровавл* самоубий* зарезал* зарезан* пытк* резня изувеч*
    """,
}
# Warning signs in books that nobody chose, but mostly innocent: the Scarecrow wants brains.
_INNOCENT_IN_A_CHOSEN_BOOK = """
    brains throat throats to-pieces devour* hack* butcher* vultures severed skull* bleed* bled slay* slew
    slain cut-his cut-her tribe* african* ethiop* slave* enslav* jewish hebrew* turkish moorish arab arabs
    chinese portuguese cherokee jesuit* races minstrels dusky sable tawny lie-with lay-with barbar*
"""
_UNFIT_IN_A_CHOSEN_BOOK = _UNFIT_SUBJECTS | {
    "en": " ".join(set(_UNFIT_SUBJECTS["en"].split()) - set(_INNOCENT_IN_A_CHOSEN_BOOK.split()))
    + " barbarian* barbarous ejaculat* niggard* fagot* faggot*"
}
_VIOLENT = {"en": _VIOLENCE}
_VIOLENT_WORDS_ALLOWED = 2
_UNFIT_WORDING = {"en": _VIOLENCE + _INSULTS_AND_OATHS + _CHANGED_MEANING + _ARCHAIC + _DIALECT}
# For passages that are drawn with nobody to vouch for them, and so can afford to lose an innocent few.
_INNOCENT_TODAY = """
    women womans womens female* belly punch sacked a-prize fat ugly bodies the-body blows crazy
"""
_UNFIT_UNASKED = {
    "en": " ".join(set(_UNFIT_WORDING["en"].split()) - set(_INNOCENT_TODAY.split()))
    + """
        die dies died funeral* grave graves buried drown* war wars bomb* terroris* gun guns rifle* revolver*
        weapon* sword* prison* convict* slave* beaten beat-them beating-him slap* spank* caned starv*
        cancer* drug drugs beer* wine wines alcohol* smoke-a smoked pipe-of poo poop* pee fart* urin*
        faeces buttocks pregnan* breast* mating sperm* dowry ass fool fools hate hated god gods lord christ
        pray* sin sins sinful wicked* so-fat very-fat too-fat fat-man fat-woman is-ugly so-ugly very-ugly
    """,
    "de": """
        krieg* weltkrieg* töte* getötet tod tot tote* sterben stirbt starb* gestorben mord* ermord* waffe*
        bombe* soldat* blut* sex* paar-sich paaren paarung* penis* sperm* samenzell* hoden* scheide befrucht*
        geschlecht* kot urin alkohol* bier wein schnaps betrunken droge* sklav* schlacht* geschlachtet
        verprügel* dumm* indianer* eskimo* nationalsozial*
    """,
    "fr": """
        tue tuer tues tua tuee tuait tuerent mort morte morts mourir mourut meurt meurtr* assassin* sang
        crime* guerre* arme armes revolver* fusil* poignard* couteau* battre battu* battait frapp* ivre
        alcool biere vin cigar* idiot* imbecile* stupide* laid laide diable esclav* enceinte fesses caca pipi
    """,
    "es": """
        matar* mato matan muert* murio morir* asesin* sangre guerra* arma armas golpe* borrach* cerveza
        idiota* estupid* tont* feo fea diablo esclav* caca
    """,
    "ru": "убил* убить убий* смерт* умер умерла мертв* кровь крови войн* пьян* водк* дурак* дура черт бил",
}


def has_unfit_subject(folded: str, language: Language) -> bool:
    """Whether the text is about something that taints its whole paragraph."""
    subjects, violence = (_word_list(lists.get(language.code, "")) for lists in (_UNFIT_SUBJECTS, _VIOLENT))
    return subjects.count_in(folded) > 0 or violence.count_in(folded) > _VIOLENT_WORDS_ALLOWED


def is_unfit_in_a_chosen_book(folded: str, language: Language) -> bool:
    """Period racism, sex and gore alone: a teacher has vouched for the rest."""
    return _word_list(_UNFIT_IN_A_CHOSEN_BOOK[language.code]).count_in(folded) > 0


def has_unfit_wording(folded: str, language: Language) -> bool:
    return _word_list(_UNFIT_WORDING.get(language.code, "")).count_in(folded) > 0


def is_unfit_unasked(folded: str, language: Language) -> bool:
    """Death, violence, drink, insults, the lavatory and preaching, as well as what no chosen book keeps."""
    is_unfit_today = _word_list(_UNFIT_UNASKED[language.code]).count_in(folded) > 0
    return is_unfit_today or is_unfit_in_a_chosen_book(folded, language)


class _WordList:
    """Looks words up in sets: one pattern of hundreds of choices is ten times slower."""

    def __init__(self, entries: list[str]) -> None:
        self._words = frozenset(entry for entry in entries if entry.isalpha())
        self._stems = tuple(entry[:-1] for entry in entries if entry.endswith("*") and "-" not in entry)
        self._phrases = [
            f" {entry} ".replace("-", " ").replace("* ", "") for entry in entries if "-" in entry
        ]
        self._harmless: set[str] = set()

    def count_in(self, folded: str) -> int:
        """How many different words and phrases of the list the text has."""
        unchecked = set(folded.split()) - self._harmless
        found = {word for word in unchecked if word in self._words or word.startswith(self._stems)}
        self._harmless |= unchecked - found
        return len(found) + sum(map(f" {folded} ".__contains__, self._phrases))


@cache
def _word_list(entries: str) -> _WordList:
    return _WordList(entries.split())
