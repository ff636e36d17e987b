"""A team's sentences. The Arabic is model-written, and has not been reviewed."""

from drillbay.formats.scene import Text

TEAM = Text("Team", "الفريق")
PLAYER = Text("Player {}", "اللاعب {}")
# A mark keeps a name in the other script from turning these two round inside a longer sentence.
YOU = Text("\u200e{} (you)", "\u200f{} (أنت)")
HOLDER = Text("\u200e{} · {}", "\u200f{} · {}")
HOST = Text("{} · host", "{} · المضيف")
AND_MORE = Text("{} and {} more", "{} و{} آخرون")
STATES = {
    "loading": Text("Loading…", "جارٍ التحميل…"),
    "ready": Text("Ready", "جاهز"),
    "away": Text("Away", "غائب"),
    "speaking": Text("Speaking", "يتحدث"),
}

LOBBY = Text("Lobby", "غرفة الانتظار")
JOINED = Text("Players: {} of {}", "اللاعبون: {} من {}")
STARTS_WHEN = Text(
    "It starts when all have joined and are ready.", "يبدأ التدريب عند انضمام الجميع واستعدادهم."
)
FREE_PLACE = Text("Free place", "مكان شاغر")
FREE_ROLES = Text("Free roles", "الأدوار الشاغرة")

MUTE = (Text("Mute", "كتم"), Text("Unmute", "إلغاء الكتم"))
SWITCH_MICROPHONE = {
    "off": Text("Turn microphone on", "تشغيل الميكروفون"),
    "on": Text("Turn microphone off", "إيقاف الميكروفون"),
    "failed": Text("No microphone: try again", "لا ميكروفون: أعد المحاولة"),
}
MICROPHONE = {
    "off": Text("Microphone off", "الميكروفون مغلق"),
    "on": Text("Microphone on", "الميكروفون مفتوح"),
    "failed": Text("No microphone", "لا يوجد ميكروفون"),
}

LEAVE_ASK = Text("Leave the team?", "هل تغادر الفريق؟")
LEAVE_WHY = Text("You can join again in the same role.", "يمكنك الانضمام من جديد بالدور نفسه.")
HOST_LEAVE_WHY = Text(
    "You are the host, so it ends for everyone.", "أنت المضيف، فسينتهي التدريب للجميع."
)
HOST_LOST = Text("The host is lost", "انقطع الاتصال بالمضيف")
HOST_LOST_WHY = Text(
    "If it is still running, quit and join again. It has the record of what was played.",
    "إن كان ما زال يعمل فاخرج وانضم من جديد. ما أُنجز حتى الآن محفوظ في سجله.",
)
HOST_ENDED = Text("The host ended the attempt", "أنهى المضيف المحاولة")
HOST_ENDED_WHY = Text(
    "It was not finished. The host has the record of what was played.",
    "لم تكتمل المحاولة. ما أُنجز حتى الآن محفوظ في سجل المضيف.",
)

LEFT = Text("{} has left", "غادر {}")
REJOINED = Text("{} is back", "عاد {}")
BY = Text("By: {}", "بواسطة: {}")
STEPPED = {
    "back": Text("{} went back a step", "رجع {} خطوة إلى الوراء"),
    "forward": Text("{} skipped a step", "تخطّى {} خطوة"),
}
STEPPED_OVER = {
    "back": Text("To do again: {}", "يُعاد تنفيذ: {}"),
    "forward": Text("Skipped: {}", "تم التخطي: {}"),
}
MARKED = Text("Mark from {}: {}", "تقييم من {}: {}")
REMARKED = Text("Note from {}", "ملاحظة من {}")
NOT_YOURS = Text("That is for: {}", "هذا من مهام: {}")
WAITING_FOR = Text("Waiting for {}: {}", "بانتظار {}: {}")
OTHERS_STEP = Text("This step is for: {}", "هذه الخطوة من مهام: {}")
IN_PLACE_OF = Text("{}, in place of {}", "{}، نيابةً عن {}")
ANYONE = Text("Anyone", "أي عضو")
NOT_HELD = Text("Nobody holds: {}", "أدوار لا يشغلها أحد: {}")
COMMA = Text(", ", "، ")
OR = Text(" or ", " أو ")

REDO = Text(
    "Undo this step first, and then do it again.", "تراجع عن هذه الخطوة أولًا، ثم نفّذها من جديد."
)
NOW = Text("Now: {}", "الآن: {}")
BACK = Text("Step back", "الخطوة السابقة")
FORWARD = Text("Step forward", "الخطوة التالية")
MARK = Text("Mark…", "تقييم…")
MARK_ASK = Text("A mark for the team", "تقييم للفريق")
POINTS = Text("Points: {}", "النقاط: {}")
GIVE = Text("Give the mark", "اعتماد التقييم")
STEPS_SKIPPED = Text("Steps skipped: {}", "خطوات متجاوَزة: {}")
MARKS_GIVEN = Text("Instructor's marks: {}", "تقييمات المدرّب: {}")
