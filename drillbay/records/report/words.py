"""The report's sentences. The Arabic is model-written, and has not been reviewed.

A count stands after its label, since Arabic has six plural forms.
"""

from drillbay.formats.scene import Text

DEBRIEF = Text("Debrief", "المراجعة الختامية")
CLASS = Text("Class report", "تقرير الصف")
MADE_WITH = Text("Made with drillbay {}", "أُنشئ باستخدام drillbay {}")
TRAINEE = Text("Trainee", "المتدرب")
UNNAMED = Text("No name given", "بلا اسم")
STARTED = Text("Started", "وقت البدء")
DURATION = Text("Time taken", "المدة")
DIFFICULTY = Text("Difficulty", "المستوى")
DIFFICULTIES = {"guided": Text("Guided", "موجَّه"), "assessment": Text("Assessment", "تقييم")}
MODE = Text("Mode", "النمط")
PARTICIPANT = Text("Participant", "المشارك")
CONDITION = Text("Condition", "ظرف الدراسة")
OVERRIDES = Text("Values overridden", "قيم معدَّلة")
FILE = Text("File", "الملف")
OUTCOME = Text("Outcome", "النتيجة")
INCOMPLETE = Text("Incomplete", "غير مكتملة")
CUT_SHORT = Text("Cut short", "انقطعت")
CUT_SHORT_WHY = Text(
    "The record stops before the attempt was ended, so it has no result.",
    "ينقطع السجل قبل إنهاء المحاولة، فلا نتيجة لها.",
)
NOTES = Text("Marks", "ملاحظات")

VERDICTS = {
    "verified": Text("Verified", "تم التحقق"),
    "differs": Text("Not verified", "فشل التحقق"),
    "other_solver": Text("Cannot be verified", "يتعذر التحقق"),
}
VERDICTS_WHY = {
    "verified": Text(
        "Playing the stored inputs again gave the same events and the same state.",
        "أعطت إعادة تشغيل المدخلات المخزنة الأحداث نفسها والحالة نفسها.",
    ),
    "differs": Text(
        "Playing the stored inputs again does not give this record. Do not rely on its result. "
        "The plots and pictures show what the inputs really do.",
        "إعادة تشغيل المدخلات المخزنة لا تعطي هذا السجل، فلا تعتمد على نتيجته. "
        "تعرض الرسوم والصور ما تفعله المدخلات حقًا.",
    ),
    "other_solver": Text(
        "A release with other physics recorded it. The plots and pictures come from its stored "
        "poses, which hold neither the torque that was applied nor the liquid.",
        "سجّلها إصدار بمحاكاة فيزيائية مختلفة. الرسوم والصور مأخوذة من الأوضاع المخزنة، "
        "وهي لا تتضمن العزم المبذول ولا السائل.",
    ),
}

SCORE = Text("Score", "الدرجة")
BY_CATEGORY = Text("Score by category", "الدرجة حسب الفئة")
WEIGHT = Text("weight {}", "الوزن {}")
NO_SCORE = Text("An attempt is scored only at its end.", "لا تُحتسب الدرجة إلا عند إتمام المحاولة.")
NO_CATEGORIES = Text(
    "It ended before any category could be scored.", "انتهت المحاولة قبل أن تُقيَّم أي فئة."
)
STEPS_COMPLETED = Text("Steps completed", "الخطوات المنجزة")
OF = Text("{} of {}", "\u200f{} من {}")
PROCEDURAL_ERRORS = Text("Procedural errors: {}", "الأخطاء الإجرائية: {}")
SKIPPED_STEPS = Text(
    "Skipped steps, whose share of the score is lost: {}", "خطوات متجاوَزة تُخصم حصتها من الدرجة: {}"
)
INSTRUCTORS_POINTS = Text("The instructor's marks: {}", "درجات المدرّب: {}")

TEAM = Text("Team", "الفريق")
NAME = Text("Name", "الاسم")
ROLE = Text("Role", "الدور")
PLAYED_BY = Text("Played by", "المنفِّذ")
PLAYERS = {
    "person": Text("A person", "شخص"),
    "autopilot": Text("The autopilot", "التشغيل الآلي"),
    "input_file": Text("An input file", "ملف إدخال"),
}
VIRTUAL = Text("Virtual QC", "مفتش الجودة الافتراضي")
INSTRUCTOR = Text("What the instructor did", "إجراءات المدرّب")
MARKED = Text("Marked {}", "منح درجة {}")
STEPPED = {
    "back": Text("Stepped back", "رجع خطوة"),
    "forward": Text("Stepped forward", "تقدّم خطوة"),
}
LEFT = Text("Left, or lost the connection", "غادر أو انقطع اتصاله")
REJOINED = Text("Rejoined", "عاد إلى الفريق")
ROLE_REFUSED = Text("Refused, as this is for: {}", "رُفض الإجراء لأنه من مهام: {}")
HINT = Text("Asked for a hint", "طلب تلميحًا")
DEMONSTRATION = Text("Asked for a demonstration", "طلب عرضًا توضيحيًا")
ASSIST = Text("Used an assist", "استخدم مساعدة")
UNDONE = Text("No longer done", "لم تعد الخطوة منجزة")

TIMELINE = Text("Timeline", "الخط الزمني")
TIME = Text("Time", "الوقت")
MINUTES = Text("Time (min:s)", "الوقت (دقيقة:ثانية)")
WHO = Text("Who", "مَن")
WHAT = Text("What happened", "ما حدث")
STEP = Text("Step", "الخطوة")
ENDINGS = {
    "completed": Text("Done", "أُنجزت"),
    "failed": Text("Failed", "فشلت"),
    "skipped": Text("Skipped", "تُخطّيت"),
    "back": Text("Instructor stepped back", "رجع المدرّب عنها"),
    "forward": Text("Instructor stepped past", "تجاوزها المدرّب"),
    "unfinished": Text("Not finished", "لم تكتمل"),
}

MISTAKES = Text("Mistakes", "الأخطاء")
MISTAKE = Text("Mistake", "خطأ")
NO_MISTAKES = Text("No mistakes were made.", "لم تُرتكب أي أخطاء.")
KINDS = {
    "safety": Text("Safety", "سلامة"),
    "failure": Text("Failed try", "محاولة فاشلة"),
    "error": Text("Error", "خطأ"),
}
MEASURED = Text("Measured", "المَقيس")
DONE = Text("What was done", "ما جرى")
REQUIRED = Text("Required", "المطلوب")
THEIR_VIEW = Text("What the trainee saw", "ما رآه المتدرب")
NO_GL = Text(
    "There are no pictures, since the computer that made this page has no OpenGL 4.5.",
    "لا توجد صور، لأن الحاسوب الذي أنشأ هذه الصفحة لا يدعم OpenGL 4.5.",
)
FEWER_PICTURES = Text(
    "Pictures are limited to {}. Mistakes that repeat an earlier one lose theirs first.",
    "عدد الصور محدود بـ {}، وتُحذف أولًا صور الأخطاء المكررة.",
)

PATH = Text("Path taken", "المسار المتَّبَع")
NO_STEPS = Text("No step was taken.", "لم تُنفَّذ أي خطوة.")
ENDED = Text("Ended", "انتهت عند")
TOOK = Text("Took", "استغرقت")
BRANCHES = {
    "step_completed": Text("Branch: on success", "تفرّع عند النجاح"),
    "step_failed": Text("Branch: on failure", "تفرّع عند الفشل"),
    "step_skipped": Text("Branch: on a skip", "تفرّع عند التخطي"),
    "equipment_state": Text("Branch: by the equipment's state", "تفرّع حسب حالة المعدات"),
    "time_exceeded": Text("Branch: out of time", "تفرّع لانتهاء المهلة"),
    "always": Text("Branch: always", "تفرّع دائم"),
}
ROBOT = Text("The robot's states", "حالات الروبوت")
ROBOT_STATES = {
    "approach": Text("Approach", "الاقتراب"),
    "collect": Text("Collect", "الجمع"),
    "seal": Text("Seal", "الإغلاق"),
    "withdraw": Text("Withdraw", "الانسحاب"),
    "release": Text("Release", "الإفلات"),
    "free_flight": Text("Free flight", "الطيران الحر"),
    "capture": Text("Capture", "الالتقاط"),
    "settle": Text("Settle", "الاستقرار"),
    "store": Text("Store", "التخزين"),
    "miss": Text("Miss", "الإخفاق"),
    "complete": Text("Complete", "الاكتمال"),
}
MAP = Text("Where people went", "مسار الحركة")
ALONE = Text("{}")
WORKED_ON = Text("What the steps work on", "ما تتناوله الخطوات")
TELEPORTED = Text("Teleported", "انتقال فوري")
START = Text("Start", "البداية")
END = Text("End", "النهاية")
NO_NOTES = Text("No note was written.", "لم تُكتب أي ملاحظة.")

PLOTS = Text("Measurements", "القياسات")
NO_PLOTS = Text(
    "This attempt has no torque, pressure or spill to plot.",
    "ليس في هذه المحاولة عزم أو ضغط أو انسكاب يمكن رسمه.",
)
TORQUE = Text("Torque: {}", "العزم: {}")
APPLIED = Text("Applied by hand", "المبذول باليد")
RESISTANCE = Text("Needed to turn it", "اللازم للتدوير")
MOTORS = Text("Torque: the motors", "العزم: المحركات")
PRESSURE = Text("Pressure: {}", "الضغط: {}")
FUEL_PRESSURE = Text("Pressure: the fuel system", "الضغط: نظام الوقود")
IN_THE_LINE = Text("In the line", "في الخط")
SPILL = Text("Spill", "الانسكاب")
SPILL_OF = Text("Spill: {}", "الانسكاب: {}")
ON_THE_FLOOR = Text("Reached the floor", "ما وصل إلى الأرض")
IN_TRAYS = Text("In trays", "في الصواني")
LEAKED = Text("Leaked in all", "إجمالي التسرب")
SPILLED = Text("Spilled", "المنسكب")
COLLECTED = Text("Collected", "المجموع")
PEAK = Text("peak {}", "الذروة {}")
LAST = Text("at the end {}", "في النهاية {}")
LIMIT = Text("Must be under {}", "يجب أن يقل عن {}")

ATTEMPTS = Text("Attempts", "المحاولات")
PEOPLE = Text("Trainees", "المتدربون")
PACK = Text("Pack", "الحزمة")
MEDIAN_SCORE = Text("Median score", "وسيط الدرجات")
MEDIAN_TIME = Text("Median time", "وسيط المدة")
SCORES = Text("Scores", "توزيع الدرجات")
MEAN_BY_CATEGORY = Text("Mean score by category", "متوسط الدرجة حسب الفئة")
FAILED_STEPS = Text("Which steps people fail", "الخطوات التي يخفق فيها المتدربون")
WITH_MISTAKE = Text("Attempts with a mistake", "محاولات فيها خطأ")
COMMONEST = Text("Most often", "الأكثر تكرارًا")
STOPPED = Text("Stopped here", "توقفوا هنا")
CLEAN_STEPS = Text(
    "Steps at which nobody made a mistake or stopped: {}",
    "خطوات لم يخطئ فيها أحد ولم يتوقف عندها: {}",
)
AT_STEPS = Text("At steps", "في الخطوات")
INCLUDED = Text(
    "These figures include attempts that are marked:", "تشمل هذه الأرقام محاولات موسومة:"
)
UNCOUNTED = Text(
    "The autopilot's attempts, copies, and any that fail verification are listed below, and "
    "left out of these figures: {}",
    "محاولات التشغيل الآلي والنسخ وما فشل التحقق منه مدرجة أدناه ومستبعدة من هذه الأرقام: {}",
)
LEFT_EARLY = Text("A trainee left before the end", "غادر متدرب قبل النهاية")
COPY = Text("Copy", "نسخة")
EDITIONS = Text(
    "They were made with different editions or settings of this pack: {}",
    "أُجريت بنسخ أو إعدادات مختلفة من هذه الحزمة، وعددها: {}",
)
NOT_REPLAYED = Text("Not checked", "لم يُجرَ التحقق")
NOT_REPLAYED_WHY = Text(
    "These are the results as stored. To play each attempt again, add",
    "هذه النتائج كما خُزّنت. لإعادة تشغيل كل محاولة أضف",
)
LEFT_OUT = Text("Files left out", "ملفات مستبعدة")
