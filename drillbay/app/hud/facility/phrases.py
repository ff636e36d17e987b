"""A facility's sentences. The Arabic is model-written, and has not been reviewed."""

from drillbay.app.hud import words
from drillbay.app.hud.choices import Switch
from drillbay.formats.scene import Text
from drillbay.records import mistake_words

WORK = Text("Operate: {}", "شغّل: {}")
WORK_TO = Text("Set {} to “{}”", "اضبط {} على «{}»")
SETTINGS = {
    "toggle": (Text("Close: {}", "أغلق: {}"), Text("Open: {}", "افتح: {}")),
    "switch": (Text("Switch off: {}", "أطفئ: {}"), Text("Switch on: {}", "شغّل: {}")),
    "button": (Text("Release: {}", "حرّر: {}"), Text("Press: {}", "اضغط: {}")),
    "bay": (Text("Put in: {}", "أدخِل: {}"), Text("Take out: {}", "أخرِج: {}")),
    "port": (Text("Unplug: {}", "افصل: {}"), Text("Plug in: {}", "وصّل: {}")),
    "dial": (Text("Turn off: {}", "أغلق: {}"), Text("Turn on: {}", "افتح: {}")),
    "pin": (Text("Put back: {}", "أعِد: {}"), Text("Pull out: {}", "اسحب: {}")),
}
"""For each kind of control, how to ask for false and for true."""
GO_TO = Text("Go to: {}", "اذهب إلى: {}")
TAKE = Text("Pick up: {}", "التقط: {}")
PUT_DOWN = Text("Put down: {}", "ضع: {}")
MOVE = Text("Carry {} to {}, and put it down", "احمل {} إلى {} وضعه هناك")
THE_ITEM = Text("the item", "الغرض")
ITS_PLACE = Text("its place", "موضعه")
USE = Text("Use {} on {}", "استخدم {} على {}")
THE_TOOL = Text("the right tool", "الأداة المناسبة")
LOOK_AT = Text("Look at {} for {} s", "انظر إلى {} لمدة {} ث")
LISTEN = Text("Listen.", "استمع.")

STEP_FAILED = Text("Not passed: {}", "لم تُجتَز: {}")
SKIPPED = Text("Skipped: {}", "تم التخطي: {}")
TOO_MANY_TRIES = Text("It has been tried too many times.", "تجاوزت عدد المحاولات المسموح به.")
TOO_SLOW = Text("The {} s for this step ran out.", "انتهت مهلة هذه الخطوة، وهي {} ث.")
WRONG_CONTROL, WRONG_ITEM = mistake_words.WRONG_CONTROL, mistake_words.WRONG_ITEM
ANOTHER_ONE = Text("{}: this step asks for another one.", "\u200f{}: هذه الخطوة تطلب غيره.")
NOT_ASKED_FOR = Text("This step does not ask for: {}", "هذه الخطوة لا تطلب: {}")
TOO_FAR = Text(
    "It was put down {} m away, and must be within {} m.",
    "وُضع على بعد {} م، والمطلوب ألا يتجاوز {} م.",
)
WRONG_READING = Text("It read “{}”, and not “{}”.", "كانت القراءة «{}»، وليست «{}».")

OPTIONAL = Text("Optional", "اختيارية")
SKIP = Text("Skip", "تخطٍّ")
TIME_LEFT = Text("Time left", "الوقت المتبقي")
YOU_ARE_IN = Text("You are in: {}", "أنت في: {}")
IT_IS_IN = Text("Go to: {}", "توجّه إلى: {}")
BY_WAY_OF = Text("By way of: {}", "مرورًا بـ: {}")
ON_THE_BELT = Text(
    "It is on your belt. Look down, point at it and press X.",
    "إنه على حزامك. انظر إلى الأسفل وأشِر إليه ثم اضغط X.",
)
FROM_THE_BELT = Text("First take from your belt, with X: {}", "خذ أولًا من حزامك بالزر X: {}")
HOW_TO_TAKE = Text("Point at it and press X to take it.", "أشِر إليه واضغط X لأخذه.")
HOW_TO_DROP = Text("Point at its place and press Y.", "أشِر إلى موضعه واضغط Y.")
HOW_TO_CHOOSE = (
    Text("First click it in the inventory: {}", "انقر عليه أولًا في قائمة الأغراض: {}"),
    Text("First choose it at your left wrist: {}", "اختره أولًا عند معصمك الأيسر: {}"),
)
HOW_TO_USE = (
    Text("From within 2 m, hold a click on it.", "من مسافة مترين أو أقل، انقر عليه مطوّلًا."),
    Text(
        "From within 2 m, point and hold the right trigger.",
        "من مسافة مترين أو أقل، أشِر واضغط الزناد الأيمن مطوّلًا.",
    ),
)
"""These two are for a window, and then for a headset."""
REFERENCES = {
    "video": Text("Video: {}", "فيديو: {}"),
    "guide": Text("Guide: {}", "دليل: {}"),
    "resource": Text("Resource: {}", "مرجع: {}"),
}
MORE = Text("and {} more", "و{} أخرى")
HOTSPOTS = Text("Hotspots", "نقاط التفاعل")
HIDE = Text("Hide", "إخفاء")
WALK_ROUND = Text("Look round, and try the equipment.", "تجوّل وجرّب المعدات.")

SWITCHES = {
    Switch.HIDDEN: (Text("Hide the tablet", "إخفاء اللوح"), Text("Show the tablet", "إظهار اللوح")),
    Switch.DISCOVERING: (
        Text("Show hotspots", "إظهار نقاط التفاعل"),
        Text("Hide hotspots", "إخفاء نقاط التفاعل"),
    ),
    Switch.STILL: (Text("Reduce motion", "تقليل الحركة"), Text("Allow motion", "السماح بالحركة")),
}
"""For each, the menu's words while it is off, and while it is on."""

_WALK = Text("Walk", "المشي")
INVENTORY = (
    (Text("X"), Text("Take; next item", "الالتقاط؛ الغرض التالي")),
    (Text("Y"), Text("Put down", "وضع الغرض")),
)
_MENU = (
    words.MENU,
    (Text("Hold menu", "القائمة مطولًا"), Text("Tablet on or off", "إظهار اللوح وإخفاؤه")),
)
_CONTROLLERS = (
    (*words.FINGERS, (Text("Stick", "العصا"), _WALK), *INVENTORY, *_MENU),
    words.CONTROLLERS[1],
)
_BUTTON_MAP = (
    *words.FINGERS,
    (Text("Left stick", "العصا اليسرى"), _WALK),
    (Text("Right stick", "العصا اليمنى"), Text("Teleport, turn", "الانتقال والالتفاف")),
    *INVENTORY,
    words.HEIGHT,
    *_MENU,
)
CONTROLLERS = {
    True: _CONTROLLERS,
    False: ((*words.FINGERS, *words.STICK, *INVENTORY, *_MENU), words.CONTROLLERS[1]),
}
BUTTON_MAP = {
    True: _BUTTON_MAP,
    False: (*words.FINGERS, *words.STICK, *INVENTORY, words.HEIGHT, *_MENU),
}
"""These two go by whether the left stick walks."""

TICKET = Text("Ticket", "التذكرة")
CATEGORIES = {
    "General": Text("General", "عام"),
    "Incident": Text("Incident", "حادث"),
    "Maintenance": Text("Maintenance", "صيانة"),
    "Inspection": Text("Inspection", "فحص"),
    "Safety": Text("Safety", "سلامة"),
    "Change Request": Text("Change request", "طلب تغيير"),
}
PRIORITIES = {
    "Low": Text("Low priority", "أولوية منخفضة"),
    "Medium": Text("Medium priority", "أولوية متوسطة"),
    "High": Text("High priority", "أولوية عالية"),
    "Critical": Text("Critical", "حرجة"),
}
DUE = Text("Due {}", "الموعد {}")
ADD_NOTE = Text("Add a note", "أضف ملاحظة")
GO_ON_WRITING = Text("Go on with the note", "أكمل الملاحظة")
NOTE_ASK = Text("A note for the ticket", "ملاحظة على التذكرة")
ADD = Text("Add", "إضافة")
DISCARD = Text("Discard", "تجاهل")

SCORE = Text("Score {}", "الدرجة {}")
# With no letter of their own, these two need a mark to run from the right.
FACTS = Text("{}  ·  {}  ·  {}", "\u200f{}  ·  {}  ·  {}")
NOTED = Text("{} · {}", "\u200f{} · {}")
PATH = Text("Path taken", "المسار المتَّبَع")
UNMET = Text("Not met: {}", "لم يتحقق: {}")
STEPS_PASSED = Text("{} of {} steps pass", "اجتازت {} من {} خطوات")
MARKED = Text("Items marked: {}", "العناصر المعلَّمة: {}")
