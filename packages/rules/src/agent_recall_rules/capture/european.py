"""The unmistakable forms of a rule in Portuguese, Spanish, French and German."""

from typing import NamedTuple

from agent_recall_rules.language.phrases import Phrase, opening, phrases, word_set


class Language(NamedTuple):
    markers: list[Phrase]
    """Its words for "always", "never" and "from now on"."""
    imperatives: frozenset[str]
    """What an agent does at work, in forms that do not also describe a program, as far as there are such."""
    doubts: frozenset[str]
    """References, time limits, and parts of the program that is being built."""


_LANGUAGES = (
    Language(
        markers=phrases(
            "sempre | nunca | jamais | a partir de agora | de agora em diante | daqui para frente"
        ),
        imperatives=word_set(
            "use utilize responda faça rode execute escreva pergunte edite altere atualize consulte"
        ),
        doubts=word_set(
            "que isso isto esse essa este esta assim agora hoje usuário usuários página botão tela"
        ),
    ),
    Language(
        markers=phrases("siempre | nunca | jamás | a partir de ahora | de ahora en adelante"),
        imperatives=word_set("uses utilices hagas haz edites toques ejecutes escribas pregúntame respóndeme"),
        doubts=word_set(
            "que eso esto ese esa este esta así ahora hoy usuario usuarios página botón pantalla"
        ),
    ),
    Language(
        markers=phrases("toujours | désormais | dorénavant | à partir de maintenant"),
        imperatives=word_set("utilise réponds écris demande lance fais"),
        doubts=word_set("ça cela ce cet cette maintenant utilisateur utilisateurs page bouton"),
    ),
    Language(
        markers=phrases("immer | nie | niemals | ab jetzt | ab sofort | künftig"),
        imperatives=word_set("benutze verwende nutze antworte schreibe frage frag"),
        doubts=word_set("ich das dies diese dieses so jetzt heute noch benutzer nutzer seite"),
    ),
)
_FILLERS = word_set(", : e y et und por favor bitte")


def is_rule(tokens: list[str]) -> bool:
    """Whether the sentence opens with a marker and an imperative, in either order."""
    words = [token for token in tokens if token not in _FILLERS]
    return "?" not in words and any(_is_rule_in(language, words) for language in _LANGUAGES)


def _is_rule_in(language: Language, words: list[str]) -> bool:
    for start in (0, 1):
        marker = opening(words[start:], language.markers)
        rest = words[:start] + words[start + len(marker) :]
        if marker and len(rest) > 1 and rest[0] in language.imperatives:
            return language.doubts.isdisjoint(rest)
    return False
