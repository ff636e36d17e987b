"""How a mistake is told to an instructor. The Arabic is model-written, and is not reviewed."""

from drillbay.formats.scene import Text

AGAINST = Text("{}. Measured: {}. Required: {}.", "{}. المَقيس: {}. المطلوب: {}.")
WITH_NOTE = Text("{}: {}", "\u200f{}: {}")

MISSED = {
    "angle": Text("{}: angle out of tolerance", "\u200f{}: الزاوية خارج حد السماح"),
    "distance": Text("{}: let go too far from its place", "\u200f{}: أُفلت بعيدًا عن موضعه"),
    "alignment": Text("{}: not lined up", "\u200f{}: المحاذاة خارج حد السماح"),
    "pressure": Text("Verified with the pressure still too high", "تم التحقق والضغط ما زال مرتفعًا"),
    "mass": Text("{}: too little inside to seal", "\u200f{}: المحتوى لا يكفي للإغلاق"),
    "force": Text("{}: the lid was pressed too lightly", "\u200f{}: الضغط على الغطاء غير كافٍ"),
    "rise": Text("{}: the throw was too low", "\u200f{}: الرمية منخفضة"),
    "catches": Text("{}: not caught", "\u200f{}: لم يتم الإمساك"),
    "climb": Text("{}: caught on the way up", "\u200f{}: تم الإمساك أثناء الصعود"),
    "time": Text("The step's time ran out", "انتهت مهلة الخطوة"),
}
MISSED_LIMIT = Text("The try missed its limit", "لم تحقق المحاولة الحد المطلوب")
WRONG_CONTROL = Text("Wrong control", "أداة تحكم خاطئة")
WRONG_ITEM = Text("Wrong item", "غرض خاطئ")
WRONG_READING = Text("{}: wrong reading", "\u200f{}: قراءة خاطئة")
WRONG_TOOL = Text("Wrong tool", "أداة خاطئة")
WRONG_ANSWER = Text("Wrong answer", "إجابة خاطئة")
WRONG_DOCUMENT = Text("A document that does not apply", "وثيقة لا تنطبق")
REVISION = Text("{}, revision {}", "\u200f{}، الإصدار {}")
OUT_OF_ORDER = Text("Out of order", "خارج الترتيب")
FIRST = Text("First: {}", "أولًا: {}")
LIVE_LINE = Text("A live line was bled", "تنفيس خط ما زال متصلًا بمصدر الضغط")
OPENED = Text("Opened: {}", "فُتح: {}")
ISOLATE = Text("Isolate the line first", "عزل الخط أولًا")
HAND_IN_ZONE = Text("A hand entered a danger zone", "دخلت يد منطقة خطر")
PART_IN_ZONE = Text("{} entered a danger zone", "دخول منطقة خطر: {}")
INSIDE = Text("Inside: {}", "داخل: {}")
KEEP_OUT = Text("Keep out", "البقاء خارجها")
UNPREPARED = Text("Safety violation", "مخالفة سلامة")
NOT_DONE = Text("Not done", "لم يُنفَّذ")
CRITICAL_WARNING = Text("Critical rule broken", "مخالفة قاعدة حرجة")
CRITICAL_FAILURE = Text("Critical failure", "إخفاق حرج")
TOUCHED = Text("Worked on: {}", "تم العمل على: {}")
WENT_ON = Text("Went on without it", "المتابعة دون ذلك")
LEFT_UNDONE = Text("A required step was left undone", "تُركت خطوة مطلوبة دون تنفيذ")
RETRY_LIMIT = Text("Skipped after too many tries", "تم التخطي بعد تجاوز عدد المحاولات")
GATE = Text("The robot's check failed: {}", "فشل فحص الروبوت: {}")
MISSED_CATCH = Text("The robot missed the catch", "أخفق الروبوت في الالتقاط")
MISTAKE = Text("Procedural error", "خطأ إجرائي")
