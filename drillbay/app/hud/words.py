"""Every sentence of the runtime's own. The Arabic is model-written, and has not been reviewed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from drillbay.formats.scene import Language, Shape, Text
from drillbay.formats.schema2.wording import PLACEHOLDER
from drillbay.records.format import AUTOPILOT, INPUT_FILE
from drillbay.ui.direction import isolate
from drillbay.ui.figures import figure

STEP_OF = Text("Step {} of {}", "الخطوة {} من {}")
STEP = Text("Step {}", "الخطوة {}")
QUESTION_OF = Text("Question {} of {}", "السؤال {} من {}")
HINT = Text("Hint", "تلميح")
NO_HINT = Text("Look for what is highlighted.", "ابحث عن العنصر المُبرَز.")
RECALL = Text("Recall parts", "استرجاع القطع")

PASSED_STEP = Text("Done: {}", "تم: {}")
MEASURED = Text("Measured", "المَقيس")
REQUIRED = Text("Required", "المطلوب")
MISSED = {
    "angle": Text("{}: angle out of tolerance", "{}: الزاوية خارج حد السماح"),
    "distance": Text("{}: let go too far from its seat", "{}: الإفلات بعيدًا عن موضع التركيب"),
    "alignment": Text("{}: not lined up", "{}: المحاذاة خارج حد السماح"),
    "pressure": Text("Pressure is still too high", "الضغط ما زال مرتفعًا"),
    "mass": Text("{}: too little inside to seal", "{}: المحتوى لا يكفي للإغلاق"),
    "force": Text("{}: press the lid on harder", "{}: اضغط الغطاء بقوة أكبر"),
    "rise": Text("{}: the throw was too low", "{}: الرمية منخفضة"),
    "catches": Text("{}: not caught", "{}: فاتك الإمساك"),
    "climb": Text("{}: caught on the way up", "{}: تم الإمساك أثناء الصعود"),
}
MENDS = {
    "catches": Text(
        "Pick it up, or recall it, and throw again.",
        "التقط القطعة أو استرجعها، ثم ارمِها من جديد.",
    ),
    "climb": Text("Throw again, and wait until it falls.", "ارمِ من جديد، وانتظر بدء الهبوط."),
}
"""For the misses that no figure would explain."""
SAMPLE = Text("Sample", "العيّنة")
RISE = Text("Rise", "الارتفاع")
AMOUNT_OF = Text("{} of {}", "{} من {}")
AT_LEAST = Text("at least {}", "{} على الأقل")
GRAMS = Text("{}\u00a0g", "{}\u00a0غ")
CENTIMETRES = Text("{}\u00a0cm", "{}\u00a0سم")
NEWTONS = Text("{}\u00a0N", "{}\u00a0نيوتن")
UNDER = Text("under {}", "أقل من {}")
AT_MOST = Text("at most {}", "{} كحد أقصى")
MILLIMETRES = Text("{}\u00a0mm", "{}\u00a0مم")
BAR = Text("{}\u00a0bar", "{}\u00a0بار")
RADIANS = Text("{}\u00a0rad", "{}\u00a0راديان")
NOT_YET = Text("Not yet, first: {}", "ليس الآن، أولًا: {}")
COMES_LATER = Text("That belongs to a later step: {}", "هذا الإجراء يخص خطوة لاحقة: {}")
LIVE_LINE = Text(
    "The line is still live, so bleeding it lowers nothing. Isolate it first.",
    "الخط ما زال متصلًا بمصدر الضغط، فالتنفيس لا يخفض ضغطه. اعزله أولًا.",
)
WRONG_TOOL = Text("Wrong tool: {}", "أداة خاطئة: {}")
TOOL_NEEDED = Text("This step needs: {}", "تحتاج هذه الخطوة إلى: {}")
VIOLATION = Text("Safety violation", "مخالفة سلامة")
HAND_IN_ZONE = Text("Your hand entered a danger zone.", "دخلت يدك منطقة خطر.")
PART_IN_ZONE = Text("Keep this out of the danger zone: {}", "أبعد هذا عن منطقة الخطر: {}")
PART_OF = Text("{} ({})")
BLOCKED = Text("Blocked: {}", "تعذّر تحريك: {}")
OPEN_FIRST = Text("Open this first: {}", "افتح أولًا: {}")
HELD_BY = Text("It is held back by: {}", "يمنعه: {}")
REACTION_LOOP = Text("A fault in this scenario", "خلل في هذا السيناريو")
LOOP_STOPPED = Text(
    "Its reactions set each other off, and were stopped. Tell your trainer.",
    "تفاعلاته يطلق بعضها بعضًا، وقد أُوقفت. أبلغ مدربك.",
)
CORRECT = Text("Correct", "إجابة صحيحة")
INCORRECT = Text("Not correct", "إجابة غير صحيحة")
ANSWER_WAS = Text("The answer is: {}", "الإجابة الصحيحة: {}")

DISTANCE = Text("Distance", "المسافة")
MM = Text("mm", "مم")
ANGLE = Text("Angle", "الزاوية")
STALLED = Text(
    "Too stiff here. Grip further out, or use both hands.",
    "المقاومة شديدة هنا. أمسك قرب الطرف، أو استخدم كلتا يديك.",
)
STALLED_OUT = Text("Too stiff here. Grip further out.", "المقاومة شديدة هنا. أمسك قرب الطرف.")

OUTCOMES = {"passed": Text("Passed", "ناجح"), "failed": Text("Not passed", "لم يجتز")}
ROBOT_FAILURES = {
    "recovery_required": Text(
        "The robot missed the catch. The sample must be recovered.",
        "أخفق الروبوت في الالتقاط، ويجب استعادة العينة.",
    ),
    "halted": Text("The robot stopped, because a check failed.", "توقف الروبوت لفشل أحد الفحوص."),
}
PASS_MARK = Text("Pass mark {}", "درجة النجاح {}")
PARTS = {
    "sequence": Text("Sequence", "التسلسل"),
    "time": Text("Time", "الوقت"),
    "hints": Text("Hints", "التلميحات"),
    "tools": Text("Tools", "الأدوات"),
    "safety": Text("Safety", "السلامة"),
    "quiz": Text("Quiz", "الاختبار"),
}
NOT_SCORED = Text("not scored", "غير محتسب")
TRAINEE = Text("Trainee", "المتدرب")
TIME_TAKEN = Text("Time taken", "المدة")
FAILED_TRIES = Text("Failed tries", "محاولات فاشلة")
ERRORS = Text("Errors", "الأخطاء")
REACHED_FLOOR = Text("Reached the floor", "ما وصل إلى الأرض")
MILLILITRES = Text("{}\u00a0ml", "{}\u00a0مل")
MARKS = {
    AUTOPILOT: Text("Played by the autopilot", "نفّذها التشغيل الآلي"),
    INPUT_FILE: Text("Played from an input file", "نُفّذت من ملف إدخال"),
}

PAUSED = Text("Paused", "إيقاف مؤقت")
PAUSE = Text("Pause", "إيقاف مؤقت")
RESUME = Text("Resume", "متابعة")
CONTROLS = Text("Controls", "أزرار التحكم")
RECENTRE = Text("Recentre", "إعادة التمركز")
CALIBRATE = Text("Calibrate height", "معايرة الارتفاع")
RESTART = Text("Restart", "إعادة البدء")
RESTART_ASK = Text("Restart from step 1?", "هل تعيد البدء من الخطوة الأولى؟")
RESTART_WHY = Text("This attempt will end unfinished.", "ستنتهي هذه المحاولة دون إكمال.")
CANCEL = Text("Cancel", "إلغاء")
QUIT = Text("Quit", "خروج")
NEXT_TRAINEE = Text("Next trainee", "المتدرب التالي")
NAME_ASK = Text("Next trainee's name", "اسم المتدرب التالي")
NUMBERED_TRAINEE = Text("Trainee {}", "المتدرب {}")
START = Text("Start", "ابدأ")
SPACE = Text("Space", "مسافة")
DELETE = Text("Delete", "حذف")

FINGERS = (
    (Text("Squeeze", "زر القبضة"), Text("Grab and hold", "الإمساك")),
    (Text("Trigger", "الزناد"), Text("Point and use", "التأشير والاستخدام")),
)
STICK = (
    (Text("Stick forward", "العصا للأمام"), Text("Teleport", "الانتقال")),
    (Text("Stick sideways", "العصا جانبًا"), Text("Turn", "الالتفاف")),
)
_EITHER_HAND = (*FINGERS, *STICK)
MENU = (Text("Menu", "زر القائمة"), PAUSE)
HEIGHT = (Text("A / B"), Text("Raise / lower view", "رفع الرؤية / خفضها"))
CONTROLLERS = ((*_EITHER_HAND, MENU), (*_EITHER_HAND, HEIGHT))
"""The left one's controls, then the right's."""
BUTTON_MAP = (*_EITHER_HAND, HEIGHT, MENU)

CLOSE = Text("Close", "إغلاق")
_OPTIONS = Text("Options", "الخيارات")
_IN_A_TEAM = {
    PAUSE: _OPTIONS,
    PAUSED: _OPTIONS,
    RESUME: CLOSE,
    HAND_IN_ZONE: Text("A hand entered a danger zone.", "دخلت يدٌ منطقة خطر."),
}
"""What is said in their place while others play on."""


@dataclass(frozen=True)
class Voice:
    """Puts texts into one language."""

    language: Language
    together: bool = False
    """It speaks to one of a team that is playing now, for whom nothing pauses."""

    @property
    def rtl(self) -> bool:
        return self.language == "ar"

    def __call__(self, text: Text) -> str:
        words = (_IN_A_TEAM.get(text, text) if self.together else text).get(self.language)
        return _with_marks(words) if "[[" in words else words

    def fill(self, sentence: Text, *values: Text | str | int) -> str:
        """Fills the gaps in one of the sentences above. Braces in a value are only braces."""
        words = (self(value) if isinstance(value, Text) else str(value) for value in values)
        return self(sentence).format(*map(isolate, words))


def _with_marks(words: str) -> str:
    """Shows each placeholder as its name in brackets, with a question mark.

    Amid Arabic it is fenced by direction marks, which unlike isolates survive `Voice.fill`.
    """
    arabic = re.search("[\u0600-\u06ff]", words)
    mark = "\u200f\u200e[{}?]\u200e\u200f" if arabic else "[{}?]"
    return PLACEHOLDER.sub(lambda found: mark.format(found[1].replace(" ", "\u00a0")), words)


def millilitres(say: Voice, volume: float) -> str:
    """A single drop is not rounded away to none."""
    shown = "0" if volume == 0.0 else figure(max(volume, 0.1), 1)
    return say.fill(MILLILITRES, shown)


def texts_in(value: object) -> Iterator[Text]:
    """Every text in a pack, or in any nest of records, tuples and dicts."""
    if isinstance(value, Text):
        yield value
    elif isinstance(value, dict):
        yield from texts_in(tuple(value.values()))
    elif isinstance(value, tuple):
        for item in value:
            yield from texts_in(item)
    elif hasattr(value, "__dataclass_fields__") and not isinstance(value, type | Shape):
        yield from texts_in(vars(value))


def own_texts() -> Iterator[Text]:
    return texts_in({name: value for name, value in globals().items() if name.isupper()})
