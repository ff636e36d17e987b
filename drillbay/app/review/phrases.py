"""Every sentence of a replay's controls. The Arabic is model-written, and has not been reviewed."""

from drillbay.app.hud import words
from drillbay.formats.scene import Text

MISTAKE_OF = Text("Mistake {} of {}", "الخطأ {} من {}")
MISTAKES = Text("Mistakes: {}", "الأخطاء: {}")
NO_MISTAKES = Text("No mistakes", "لا أخطاء")
AT = Text("{} at {}", "{} عند {}")
DONE = Text("Done", "ما جرى")
TRAINEE = Text("Go to trainee", "إلى المتدرب")
PLAYER = Text("Next player", "اللاعب التالي")
SEEKING = Text("Finding that moment…", "جارٍ الانتقال إلى تلك اللحظة…")
ROUGH = Text(
    "Recorded poses only, until the simulation gets here",
    "الأوضاع المسجَّلة فقط، إلى أن تصل المحاكاة إلى هنا",
)

_PLAY = Text("Play, pause", "تشغيل، إيقاف")
_HIDE = Text("Hide the bar", "أخفِ الشريط")
_GO_TO = Text("Trainee's view", "منظور المتدرب")
KEYS = (
    (Text("Space", "المسافة"), _PLAY),
    (Text("Left, Right", "يسار، يمين"), Text("5 s", "5 ثوانٍ")),
    (Text("Up, Down", "أعلى، أسفل"), Text("Speed", "السرعة")),
    (Text("P, N", "P، N"), Text("Mistakes", "الأخطاء")),
    (Text("[ ]"), Text("Steps", "الخطوات")),
    (Text(", ."), Text("One frame", "إطار واحد")),
    (Text("B"), _HIDE),
    (Text("Right drag", "سحب بالزر الأيمن"), Text("Look around", "انظر حولك")),
    (Text("W A S D"), Text("Move", "تحرّك")),
    (Text("Q, E", "Q، E"), Text("Down, up", "انزل، اصعد")),
    (Text("F"), _GO_TO),
    (Text("Home"), Text("Back to the start", "عد إلى نقطة البداية")),
    (Text("Esc"), Text("Menu", "القائمة")),
)

_SQUEEZE, _POINT = words.FINGERS[0][0], words.FINGERS[1]
_LEFT = (
    (Text("X"), _PLAY),
    (Text("Y"), Text("Next mistake", "الخطأ التالي")),
    (_SQUEEZE, Text("Back 5 s", "ارجع 5 ثوانٍ")),
)
_RIGHT = (_POINT, (_SQUEEZE, _HIDE), *words.STICK, words.HEIGHT)
_MENU = (words.MENU[0], Text("Menu", "القائمة"))
CONTROLLERS = {
    True: ((*_LEFT, (Text("Stick", "العصا"), Text("Walk", "المشي")), _MENU), _RIGHT),
    False: ((*_LEFT, *words.STICK, _MENU), _RIGHT),
}
"""The left one's controls and the right's, by whether the left stick walks."""
