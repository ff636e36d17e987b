"""The controls as the trainee is shown them. The Arabic is model-written."""

from drillbay.formats.pack import Pack
from drillbay.formats.scene import Text

CONTROLS: tuple[tuple[Text, Text], ...] = (
    (Text("Click", "نقرة"), Text("Press a button", "اضغط زرًا")),
    (Text("Drag", "سحب"), Text("Carry a part, turn a lever", "احمل قطعة أو أدر ذراعًا")),
    (Text("Wheel", "العجلة"), Text("Part nearer or further", "قرّب القطعة أو أبعدها")),
    (Text("Space", "المسافة"), Text("Stand the part up", "أوقف القطعة عموديًا")),
    (Text("Arrows, Q, E", "الأسهم، Q، E"), Text("Turn the part", "أدر القطعة")),
    (Text("Shift"), Text("Fine turn; two hands on a lever", "تدوير دقيق؛ يدان على الذراع")),
    (Text("Right drag", "سحب بالزر الأيمن"), Text("Look around", "انظر حولك")),
    (Text("W A S D"), Text("Walk", "تحرّك")),
    (Text("H"), Text("Hint", "تلميح")),
    (Text("R"), Text("Recall dropped parts", "استرجع القطع الساقطة")),
    (Text("Home"), Text("Back to the start", "عد إلى نقطة البداية")),
    (Text("Esc"), Text("Menu", "القائمة")),
)
_TIP = (
    Text("Hold F", "اضغط F مطولًا"),
    Text("Tip to scoop; let go for upright", "أمِل للغرف؛ أفلته للاعتدال"),
)
_TOSS = (Text("T"), Text("Toss; again to catch", "ارمِ؛ ومرة أخرى للإمساك"))
_USE = (
    Text("Hold on target", "ثبّت على الهدف"),
    Text("Use the carried tool", "استخدم الأداة المحمولة"),
)
_DISCOVER = (Text("G"), Text("Show hotspots", "أظهر نقاط التفاعل"))
_HIDE = (Text("Tab"), Text("Hide the tablet", "أخفِ اللوح"))
_NOTE = (Text("N"), Text("Add a note", "أضف ملاحظة"))
_WORK = (Text("Click", "نقرة"), Text("Work a control", "شغّل عنصر تحكم"))
_HURRY = (Text("Shift"), Text("Hurry", "أسرع"))
_TOOL = (Text("Hold a click", "نقرة مطوّلة"), Text("Use the tool", "استخدم الأداة"))
_BELT = (Text("Look down", "انظر إلى الأسفل"), Text("Tool belt", "حزام الأدوات"))
_INVENTORY = (
    (Text("X"), Text("Take", "خذ")),
    (Text("Y"), Text("Drop", "ضع")),
    (Text("1-9"), Text("Choose an item", "اختر غرضًا")),
)


def controls_for(pack: Pack) -> tuple[tuple[Text, Text], ...]:
    """The keys that only some packs need are listed only in those."""
    if pack.procedure:
        return _in_a_facility(pack, notes=bool(pack.procedure.ticket))
    tips = any(spec.vessel and spec.grab for spec in pack.scene.objects)
    tosses = any(step.goal.rise for step in pack.steps)
    uses = any(step.goal.tool for step in pack.steps)
    return CONTROLS + (_TIP,) * tips + (_TOSS,) * tosses + (_USE,) * uses


def _in_a_facility(pack: Pack, notes: bool) -> tuple[tuple[Text, Text], ...]:
    units, usual = pack.installation.units, {line[0].en: line for line in CONTROLS}
    return (
        _WORK,
        usual["Right drag"],
        usual["W A S D"],
        _HURRY,
        *(_BELT,) * any(unit.on_belt for unit in units),
        *_INVENTORY * any(unit.is_carried for unit in units),
        *(_TOOL,) * any(unit.tool_category for unit in units),
        *(usual["H"],) * bool(pack.steps),
        _DISCOVER,
        _HIDE,
        *(_NOTE,) * notes,
        usual["Home"],
        usual["Esc"],
    )
