"""Explains a build's rules. The grader's own messages are English, so Arabic states each rule."""

from drillbay.app.hud.words import Voice
from drillbay.formats.facility.builds import BuildRule, Filter
from drillbay.formats.facility.layout import Layout
from drillbay.formats.scene import Text
from drillbay.scenario.grading.finding import Finding
from drillbay.scenario.grading.grade import StepGrade
from drillbay.ui.figures import exact

_MOST_NAMED = 6
# The Arabic is model-written, and has not been reviewed.
AT_LEAST = Text(ar="عدد {} هو {}، والمطلوب {} على الأقل.")
BETWEEN = Text(ar="عدد {} هو {}، والمطلوب من {} إلى {}.")
WITHIN = Text(ar="يجب أن يكون لكل {} {} ضمن {} م.")
NONE_WITHIN = Text(ar="يجب ألا يقترب أي {} من {} مسافة {} م أو أقل.")
APART = Text(ar="يجب أن يبعد كل {} عن الآخر {} م على الأقل.")
LINKED = Text(ar="يجب وصل كل {} مع {}.")
ANY_PATH = Text(ar="يلزم مسار توصيل واحد بهذا الترتيب: {}.")
EACH_PATH = Text(ar="يلزم مسار توصيل إلى كل طرف بهذا الترتيب: {}.")
AT_FAULT = Text(ar="المخالِف: {}")
THEN = Text(ar=" ثم ")
ITEM = Text(ar="عنصر")
QUALIFIED = Text(ar="{} ({})")
BY_COUNT = Text(ar="تحقق {} من {}، والمطلوب {}.")
BY_WEIGHT = Text(ar="تحقق {} من {} بالوزن، والمطلوب {}.")
MANDATORY = Text(ar="قواعد إلزامية لم تتحقق: {}")


class RuleWords:
    def __init__(self, layout: Layout, say: Voice) -> None:
        self._layout, self._say = layout, say
        self._types = {unit.type.id: unit.type.label for unit in layout.installation.units}
        self._spaces = {space.id: space.label for space in layout.spaces}

    def step(self, graded: StepGrade) -> str:
        say, step = self._say, graded.step
        if say.language == "en":
            return graded.message
        passed = [r for r, found in zip(step.rules, graded.findings, strict=True) if found.passed]
        if step.mode == "weighted":
            sums = (exact(sum(rule.weight for rule in each)) for each in (passed, step.rules))
            said = say.fill(BY_WEIGHT, *sums, f"{exact(100.0 * step.threshold)}%")
        else:
            needed = len(step.rules) if step.mode == "all" else int(step.threshold)
            said = say.fill(BY_COUNT, len(passed), len(step.rules), needed)
        missed = ", ".join(r.id for r in step.rules if r.mandatory and r not in passed)
        return f"{said} {say.fill(MANDATORY, missed)}" if missed else said

    def rule(self, rule: BuildRule, finding: Finding) -> str:
        if self._say.language == "en":
            return finding.message
        named = ", ".join(finding.failing[:_MOST_NAMED]) + "…" * (
            len(finding.failing) > _MOST_NAMED
        )
        asked = self._asks(rule)
        return f"{asked}\n{self._say.fill(AT_FAULT, named)}" if named else asked

    def _asks(self, rule: BuildRule) -> str:
        say, names, metres = self._say, [*map(self._name, rule.filters)], exact(rule.distance)
        match rule.primitive:
            case "item_count":
                found = sum(map(rule.filters[0].matches, self._layout.items))
                if rule.most is None:
                    return say.fill(AT_LEAST, names[0], found, rule.least)
                return say.fill(BETWEEN, names[0], found, rule.least, rule.most)
            case "spatial" | "coverage":
                return say.fill(WITHIN if rule.mode == "within" else NONE_WITHIN, *names, metres)
            case "spacing":
                return say.fill(APART, names[0], metres)
            case "connectivity":
                return say.fill(LINKED, *names)
        order = say(THEN).join(names)
        return say.fill(EACH_PATH if rule.mode == "each" else ANY_PATH, order)

    def _name(self, wanted: Filter) -> str:
        say = self._say
        kind = wanted.sign or wanted.equipment or wanted.decoration
        name = say(self._types.get(wanted.equipment) or Text(kind) or ITEM)
        room = say(self._spaces.get(wanted.space) or Text(wanted.space))
        details = "، ".join(filter(None, (wanted.tag, room)))
        return say.fill(QUALIFIED, name, details) if details else name
