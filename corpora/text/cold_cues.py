"""The words by which a passage leans on what came before it. They are folded, and a hyphen is a space."""

from dataclasses import dataclass


def _listed(entries: str) -> frozenset[str]:
    return frozenset(entry.replace("-", " ") for entry in entries.split())


@dataclass(frozen=True)
class Cues:
    replies: frozenset[str]  # A passage that opens with one of these carries something on.
    pointers: frozenset[str]  # Early in its first sentence, these point back.
    pronouns: frozenset[str]
    fresh_starts: frozenset[str]  # Openings that point at nothing, whatever their words.
    time_steps: frozenset[str] = (
        frozenset()
    )  # Openings that only move a story on. What follows must be clear.


CUES = {
    "en": Cues(
        replies=_listed("""
            and but so or nor for yet then thus hence therefore yes no oh ah well why now still besides also
            anyway anyhow meanwhile afterwards after-a after-some later soon next finally lastly first second
            secondly third suddenly presently immediately instantly eventually just not because which
            that this these those such there here it its both each neither either others another some-of
            all-of one-of none most-of many-of of-course at-last at-length at-once at-first at-least in-fact
            in-short in-the-end indeed perhaps maybe sure surely certainly luckily unfortunately fortunately
            sadly otherwise except plus like as-for as-to as-a-result on-the-contrary by-and-by okay ok
            naturally actually nothing nobody whether moreover nevertheless accordingly consequently
        """),
        pointers=_listed("""
            this these those such also too again however though instead either therefore thus another
            the-other the-others the-same the-rest the-latter the-former the-next the-second the-third
            the-two the-three the-following the-whole-thing as-well for-example at-that by-that of-that
            after-that like-that that-day that-night that-evening that-morning that-afternoon that-time
            replied answered agreed added continued repeated retorted resumed went-on nodded did-so do-so
            nevertheless meanwhile meantime likewise in-return in-reply after-all anyway
        """),
        pronouns=_listed("he him his himself hes hed she her hers herself shes they them their theyre theyd"),
        fresh_starts=_listed("""
            there-was-once there-once there-was-a there-was-an there-lived there-are there-is-a there-were
            it-was-a it-was-an once-upon there-was-no
        """),
        time_steps=_listed("""
            suddenly soon later finally eventually meanwhile now then at-last at-first just-then after-a-while
            after-some-time the-next-day the-next-morning next-day next-morning that-night that-evening
            that-afternoon that-morning that-day luckily unfortunately in-the-end
        """),
    ),
    "de": Cues(
        replies=_listed("""
            und aber oder doch denn also dann da so ja nein nun auch außerdem trotzdem deshalb darum daher
            dabei dafür dazu damit davon daraus darin darauf daran dadurch danach dort hier später zuerst
            schließlich endlich plötzlich sonst jetzt es das-ist das-sind das-war das-heißt das-hat das-kann
            das-macht das-gilt das-geht das-liegt das-nennt das-kommt das-tun andere einige manche beide
            zudem ebenso ähnlich anders stattdessen allerdings dennoch weitere deswegen davor darüber sogar
            nur alle
        """),
        pointers=_listed("""
            dies diese dieser dieses diesen diesem solche solcher solchen solches auch aber jedoch dagegen
            hingegen ebenfalls deshalb also dann dabei dazu dafür dort wieder anderen andere nämlich
            antwortete erwiderte damals beide beiden wiederum davon daraus
        """),
        pronouns=_listed("er ihn ihm sie ihr ihre ihren ihrem ihrer ihnen sein seine seinen seinem seiner"),
        fresh_starts=_listed("es-war-einmal es-gibt es-lebte es-waren-einmal"),
    ),
    "fr": Cues(
        replies=_listed("""
            et mais ou donc or car puis alors ensuite enfin oui non ainsi aussi cependant pourtant soudain
            apres cest cetait ce ca cela ceci voila la-dessus finalement maintenant dailleurs eh ah oh
            bientot aussitot tous toutes neanmoins toutefois plus-tard depuis en-effet du-moins
        """),
        pointers=_listed("""
            cet cette ces cela celui celle ceux celles aussi donc lautre les-autres de-nouveau a-nouveau
            lendemain repondit repond repondu reprit ajouta cependant pourtant non-plus ce-moment ce-jour
        """),
        pronouns=_listed("il ils elle elles lui eux leur leurs son sa ses quil quils quelle lorsquil"),
        fresh_starts=_listed("il-etait-une il-y-a il-y-avait cest-lhistoire"),
    ),
    "es": Cues(
        replies=_listed("""
            y e pero o pues entonces luego despues asi si no tambien ademas sin-embargo por-eso finalmente
            al-final de-repente de-pronto ahora eso esto alli ahi mientras-tanto aun le les lo
        """),
        pointers=_listed("""
            ese esa esos esas eso esto estos aquel aquella aquello tambien tampoco otra-vez de-nuevo
            el-otro los-otros los-demas siguiente respondio contesto añadio sin-embargo
        """),
        pronouns=_listed("ella ellos ellas su sus"),  # Folded, "él" is the article.
        fresh_starts=_listed("habia-una erase-una esta-es-la"),
    ),
    "ru": Cues(
        replies=_listed("""
            и а но или да нет ну так тогда потом затем поэтому однако зато впрочем наконец вдруг теперь там
            тут здесь вот ведь это после кроме значит итак
        """),
        pointers=_listed("""
            этот эта эти этого этой этом эту этих этим тот такой такие тоже также опять снова же ответил
            ответила возразил продолжал продолжала другой
        """),
        pronouns=_listed("он она оно они его ее её их ему ей им него нее неё них ним ней нему"),
        fresh_starts=_listed("жил-был жила-была жили-были"),
    ),
}

# Whom an English "he" or "she" can mean, if nobody has been named.
_EITHER = """
    child baby friend teacher doctor farmer hunter traveller traveler stranger neighbour neighbor servant cook
    driver shopkeeper scientist student pupil artist writer person owner keeper gardener cousin giant
    animal bird cat kitten dog puppy fox wolf lion tiger bear monkey elephant hare rabbit mouse rat frog goat
    sheep donkey horse pig crow eagle owl snake tortoise turtle crocodile hyena jackal spider ant bee fish
    camel deer squirrel parrot sparrow chameleon leopard baboon hippo dragon butterfly duck chicken
"""
MALES = _listed(f"""{_EITHER}
    man boy father dad papa son brother uncle grandfather grandpa husband king prince emperor chief lord sir
    mr gentleman fellow lad master captain soldier sailor shepherd fisherman woodcutter merchant thief bull
""")
FEMALES = _listed(f"""{_EITHER}
    woman girl mother mum mama daughter sister aunt aunty grandmother grandma granny wife queen princess lady
    mrs miss maid nurse widow witch fairy hen cow goose
""")
GROUPS = _listed("""
    and people children men women mice sheep fish deer geese cattle feet teeth family everyone everybody
    team crowd couple pair police class group company
""")
