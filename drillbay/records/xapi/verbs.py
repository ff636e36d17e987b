"""Turns a slug into a verb. The Arabic is model-written, and is not reviewed."""

import re
from typing import Any

from drillbay.records.xapi.iris import Iris

# `voided` is left out on purpose: a store takes it as an order to withdraw another statement.
_ADL = {
    "http://adlnet.gov/expapi/verbs/": {
        "answered": "أجاب", "asked": "سأل", "attempted": "حاول", "attended": "حضر",
        "commented": "علّق", "completed": "أكمل", "exited": "غادر", "experienced": "خاض",
        "failed": "أخفق", "imported": "استورد", "initialized": "بدأ", "interacted": "تفاعل",
        "launched": "أطلق", "mastered": "أتقن", "passed": "اجتاز", "preferred": "فضّل",
        "progressed": "تقدّم", "registered": "سجّل", "responded": "ردّ", "resumed": "استأنف",
        "scored": "أحرز", "shared": "شارك", "suspended": "أوقف مؤقتًا", "terminated": "أنهى",
    },
    "https://w3id.org/xapi/adl/verbs/": {
        "abandoned": "ترك دون إكمال", "satisfied": "استوفى", "waived": "أعفى",
        "logged-in": "سجّل الدخول", "logged-out": "سجّل الخروج",
    },
}  # fmt: skip

_ARABIC = {
    # The runtime's own.
    "broke-safety-rule": "خالف قاعدة سلامة", "failed-check": "أخفق في فحص",
    "made-error": "ارتكب خطأ", "marked": "قيّم", "moved-back": "رجع خطوة",
    "moved-forward": "تقدّم خطوة", "requested-hint": "طلب تلميحًا", "skipped": "تخطّى",
    "undid": "تراجع عن", "used-assist": "استخدم مساعدة", "was-refused": "رُفض طلبه",
    # Usual in maintenance. A pack gives only a slug, so any other is shown in English alone.
    "accepted-job": "قبل المهمة", "applied-lockout": "وضع قفل العزل",
    "contained-spill": "احتوى الانسكاب", "cut-lockwire": "قطع سلك التأمين", "diagnosed": "شخّص",
    "disposed-waste": "تخلّص من النفايات", "documented": "وثّق", "formed-hypothesis": "وضع فرضية",
    "identified-hazard": "حدّد الخطر", "identified-root-cause": "حدّد السبب الجذري",
    "inspected-components": "فحص المكوّنات", "inspected-part": "فحص القطعة",
    "installed-part": "ركّب القطعة", "installed-rigging-pin": "ركّب مسمار الضبط",
    "isolated-energy": "عزل الطاقة", "judged-test": "قيّم الاختبار",
    "loosened-fastener": "أرخى المثبّت", "made-safe": "أمّن", "planned-test": "خطّط للاختبار",
    "ran-engine": "شغّل المحرك", "read-fault-codes": "قرأ رموز الأعطال",
    "recorded-work": "سجّل العمل", "released-pressure": "نفّس الضغط",
    "released-to-service": "أعاد إلى الخدمة", "removed-lockout": "أزال قفل العزل",
    "removed-part": "أزال القطعة", "removed-rigging-pin": "أزال مسمار الضبط", "repaired": "أصلح",
    "restored-energy": "أعاد الطاقة", "reviewed-evidence": "راجع الأدلة",
    "reviewed-history": "راجع السجل", "reviewed-report": "راجع التقرير",
    "selected-ppe": "اختار معدات الوقاية", "selected-reference": "اختار المرجع",
    "signed-record": "وقّع السجل", "tested": "اختبر", "torqued-fastener": "شدّ المثبّت بالعزم",
    "verified-calibration": "تحقق من المعايرة", "verified-record": "تحقق من السجل",
    "verified-reference": "تحقق من المرجع", "verified-zero-energy": "تحقق من انعدام الطاقة",
    "viewed-briefing": "اطّلع على الإحاطة",
}  # fmt: skip
_ARABIC_LETTER = re.compile("[\u0621-\u064a]")


def verb(slug: str, iris: Iris) -> dict[str, Any]:
    slug = slug.strip().lower()
    words = re.sub("[-_]+", " ", slug).strip() or slug
    for home, known in _ADL.items():
        if slug in known:
            return {"id": home + slug, "display": {"en": words, "ar": known[slug]}}
    display = {"ar" if _ARABIC_LETTER.search(slug) else "en": words}
    if slug in _ARABIC:
        display["ar"] = _ARABIC[slug]
    return {"id": iris.of("verbs", slug), "display": display}
