"""The window's sentences. The Arabic is model-written, and has not been reviewed."""

from drillbay.formats.scene import Text
from drillbay.records.format import ASSISTED, SOLO_PRACTICE

STEPS = Text("Steps", "الخطوات")
REFERENCE = Text("Reference", "المراجع")
TEAM = Text("Team", "الفريق")
XRAY = Text("X-RAY", "أشعة سينية")
CUTAWAY = Text("CUTAWAY", "مقطع")
ENGINE = Text("ENGINE", "المحرك")
PHASE_OF = Text("Phase {} of {}", "المرحلة {} من {}")
NEXT = Text("Next: {}", "التالي: {}")
NEXT_PHASE = Text("Next phase", "المرحلة التالية")
FINISH = Text("Finish", "إنهاء")
SKIP_ASK = Text("Go on without these steps?", "هل تتابع دون هذه الخطوات؟")
SKIP_WHY = Text(
    "They are required, and you cannot come back to this phase.",
    "هذه الخطوات مطلوبة، ولن تتمكن من العودة إلى هذه المرحلة.",
)
SKIP = Text("Go on anyway", "تابع على أي حال")
STAY = Text("Stay", "ابقَ هنا")

OPEN = Text("Open", "افتح")
CONFIRM = Text("Confirm", "أكّد")
CHOOSE = Text("Choose", "اختر")
CHANGE = Text("Change", "غيّر")
OPTIONAL = Text("Optional", "اختياري")
FIRST = Text("First: {}", "أولًا: {}")
TRY_AGAIN = Text("Not right: try again", "غير صحيح: حاول مرة أخرى")
REVISION = Text("Revision {}", "الإصدار {}")
LEARN = Text("LEARN", "تعلّم")
PAID = Text("LEARN −5%", "تعلّم (خصم 5%)")
TAKE = Text("TAKE", "خذ")
DO = Text("DO", "نفّذ")
LEARN_COSTS = Text(
    "Each LEARN costs 5% of the execution score.", "كل ضغطة على «تعلّم» تخصم 5% من درجة التنفيذ."
)
TURNS_OF = Text("Turns: {} of {}", "اللفّات: {} من {}")

BACK = Text("Back to steps", "إلى الخطوات")
ALL_REFERENCES = Text("All references", "كل المراجع")
NOTHING_TO_READ = Text("There is nothing to read yet.", "لا يوجد ما يُقرأ بعد.")
SELECTED = Text("Selected document", "الوثيقة المختارة")
OBJECTIVE = Text("Objective", "الهدف")
REFERENCE_VERSION = Text("Technical reference: {}", "المرجع الفني: {}")
UNVERIFIED = Text(
    "A name in brackets with a question mark stands for a value that is not verified.",
    "الاسم المكتوب بين قوسين مع علامة استفهام يرمز إلى قيمة لم يُتحقَّق منها.",
)

SOLO = Text("Solo practice", "تدريب فردي")
SOLO_WHY = Text("You hold every role.", "أنت تتولى جميع الأدوار.")
MODE = Text("Mode: {}", "النمط: {}")
PARTICIPANTS = Text("Team size: {} to {}", "عدد أفراد الفريق: من {} إلى {}")
PARTICIPANTS_EXACTLY = Text("Team size: {}", "عدد أفراد الفريق: {}")
VIRTUAL_QC = Text("Virtual QC", "مفتش جودة افتراضي")
VIRTUAL_QC_WHY = Text(
    "A virtual inspector signs the steps that belong to QC.",
    "يتولى مفتش افتراضي التأشيرات والتأكيدات الخاصة بمراقبة الجودة.",
)

NOT_YET = Text("Not yet — first: {}", "ليس الآن — أولًا: {}")
NOT_NOW = Text("That cannot be done now", "لا يمكن تنفيذ ذلك الآن")
REFUSALS = {
    "assistsOff": Text("Assists are off in this run", "المساعدات معطّلة في هذه المحاولة"),
    "notInPlace": Text("The part is not in its place", "القطعة ليست في موضعها"),
    "fastened": Text("The nut holds it fast", "الصامولة تثبّته في مكانه"),
}
UNDONE = Text("No longer done: {}", "لم تعد منجزة: {}")
OUT_OF_ORDER = Text("Out of order: {}", "خارج الترتيب: {}")
WRONG_REVISION = Text("That document does not apply", "هذه الوثيقة لا تنطبق")
CRITICAL_WARNING = Text("Critical rule broken", "مخالفة قاعدة حرجة")
PREVENTED = Text("It was stopped, and had no effect.", "أُوقف الإجراء ولم يكن له أثر.")
SIGNED_VIRTUALLY = Text("Virtual QC signed: {}", "وقّع مفتش الجودة الافتراضي: {}")
HUMAN_FACTORS = {
    "pressure": (
        Text("Under pressure", "ضغط العمل"),
        Text(
            "Operations wants the aircraft back early. Make it safe first, all the same.",
            "تطلب العمليات إعادة الطائرة مبكرًا. ومع ذلك، أمِّن موقع العمل أولًا.",
        ),
    ),
    "distraction": (
        Text("An interruption", "مقاطعة"),
        Text(
            "A colleague calls you to another job. Finish the step in hand before you answer.",
            "يناديك زميل إلى عمل آخر. أكمل الخطوة التي بين يديك قبل أن تجيب.",
        ),
    ),
    "complacency": (
        Text("It feels routine", "يبدو الأمر روتينيًا"),
        Text(
            "You have filled in this form many times. Sign only for what you checked today.",
            "ملأت هذا النموذج مرات كثيرة. لا توقّع إلا على ما فحصته اليوم.",
        ),
    ),
}
"""Each one's title and line."""
BOUNDARY = Text("Not in this pack yet: {}", "لم تُضَف إلى هذه الحزمة بعد: {}")
AREA = Text("{} × {}\u00a0m", "{} × {}\u00a0م")
KEEP_CLEAR = Text("Keep {} of floor clear", "أخلِ مساحة {} من الأرض")
SMALL_PLAY_AREA = Text("Your play area is only {}", "مساحة الحركة لديك {} فقط")
SMALL_PLAY_AREA_MEND = Text(
    "This mission needs {}. Mind your boundary, and teleport to what you cannot reach.",
    "تحتاج هذه المهمة إلى {}. انتبه لحدود مساحتك، واستخدم الانتقال لبلوغ ما لا تصل إليه.",
)

DEBRIEF = Text("Debrief", "المراجعة الختامية")
RESULT = Text("Result", "النتيجة")
REVIEW = Text("Mistakes: {}", "الأخطاء: {}")
NO_MISTAKES = Text("No mistakes were made.", "لم تُرتكب أي أخطاء.")
CATEGORIES = {
    "safety": Text("Safety", "السلامة"),
    "diagnostic": Text("Diagnosis", "التشخيص"),
    "reference": Text("Reference", "المراجع"),
    "execution": Text("Execution", "التنفيذ"),
    "documentation": Text("Documentation", "التوثيق"),
    "time": Text("Time", "الوقت"),
}
NOT_ASSESSED = Text("not assessed", "لم يُقيَّم")
PARTIAL = Text("Partial result", "نتيجة جزئية")
CRITICAL_FAILURE = Text("Critical failure", "إخفاق حرج")
UNMET = Text("Needed to pass", "شروط النجاح غير المستوفاة")
CONDITIONS = {
    "rootCauseCorrect": Text("The right root cause", "تحديد السبب الجذري الصحيح"),
    "opCheckComplete": Text("A complete operational check", "إكمال الفحص التشغيلي"),
    "documentationComplete": Text("Complete documentation", "إكمال التوثيق"),
}
YOU_CHOSE = Text("You chose: {}", "اخترت: {}")
SKIPPED = Text("Skipped: {}", "خطوة متروكة: {}")
PAID_LEARN = Text("Paid demonstration: {}", "عرض توضيحي بخصم: {}")
TIMES = Text("Times: {}", "عدد المرات: {}")
MARKS = {SOLO_PRACTICE: SOLO, ASSISTED: Text("Assists used", "استُخدمت المساعدات")}


def learn(free: bool) -> Text:
    return LEARN if free else PAID
