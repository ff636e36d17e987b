"""A mission's modes, difficulties and roles."""

from drillbay.formats.fields import Fields, Span, Value
from drillbay.formats.mission import ROLES, USUAL_ROLES, Mode, Permit, Role, Rules
from drillbay.formats.problems import quoted
from drillbay.formats.scene import Text

_MINUTES, _PEOPLE = Span(0.0, 10_000.0, "minutes"), Span(1, 100)
_MOST_MODES = 20


def read_modes(top: Fields) -> tuple[tuple[Mode, ...], Mode]:
    """All of them, and the one that `mode` names, or else the first."""
    written, duration = top["modes"].fields().all(), top["durationMin"]
    if len(written) > _MOST_MODES:
        top["modes"].stop(f"the limit is {_MOST_MODES} modes.")
    each = duration.fields() if isinstance(duration.node.value, dict) else None
    names = list(written or (each.all() if each else ()))[:_MOST_MODES] or [Mode.id]
    modes = {
        name: _read_mode(
            name,
            written.get(name, top["modes"]).fields(),
            (each[name] if each else duration).number(_MINUTES, None) or None,
        )
        for name in names
    }
    return tuple(modes.values()), modes[top["mode"].choice(modes, names[0])]


def _read_mode(id: str, fields: Fields, minutes: float | None) -> Mode:
    least = fields["minParticipants"].integer(_PEOPLE, Mode.participants[0])
    most = fields["maxParticipants"].integer(_PEOPLE, max(least, Mode.participants[1]))
    if most < least:
        fields["maxParticipants"].error(f'it is less than "minParticipants". Give {least} or more.')
    return Mode(
        id=id,
        label=fields["label"].text() or Text(id),
        minutes=minutes,
        virtual_qc=fields["virtualQC"].boolean(False),
        highlight=fields["highlight"].boolean(True),
        subtitles=fields["narrationSubtitles"].boolean(False),
        participants=(least, most),
        time_pressure=fields["timePressure"].boolean(False),
        human_factors=fields["humanFactors"].boolean(False),
        past_stubs=fields["includeD3"].boolean(False),
    )


def read_difficulties(top: Fields) -> tuple[Rules, Rules]:
    both, assists = top["difficulty"].fields(), top["assists"].boolean(False)
    return (
        _read_rules(both["guided"].fields(), Text("Guided", "موجَّه"), True, True),
        _read_rules(both["assessment"].fields(), Text("Assessment", "تقييم"), False, assists),
    )


def _read_rules(fields: Fields, label: Text, guided: bool, assists: bool) -> Rules:
    return Rules(
        label=fields["label"].text() or label,
        hints=fields["hints"].boolean(guided),
        prevent_unsafe=fields["preventUnsafe"].boolean(guided),
        reveal_correctness=fields["revealCorrectness"].boolean(guided),
        critical_rules=fields["criticalRules"].boolean(not guided),
        assists=assists,
    )


def read_roles(value: Value) -> tuple[Role, ...]:
    roles, seen = {role.id: role for role in USUAL_ROLES}, set[str]()
    for fields in value.records(100):
        id = fields["id"].required(f"one of {', '.join(ROLES)}").choice(ROLES, None)
        if id is None:
            fields.all()
            continue
        if id in seen:
            fields["id"].error(f"duplicate role {quoted(id)}. Remove one.")
        seen.add(id)
        usual = roles[id]
        label, color = fields["label"].text() or usual.label, fields["color"].color(usual.color)
        roles[id] = Role(id, label, color, fields["max"].integer(_PEOPLE, usual.most))
    if value.given and (missing := [id for id in ROLES if id not in seen]):
        value.warn(f"it lacks {', '.join(missing)}, so the runtime's own names are used for those.")
    return tuple(roles.values())


def read_permit(fields: Fields) -> Permit:
    named = (item.choice(ROLES, "") for item in fields["requiresRole"].one_or_more(100))
    return Permit(tuple(filter(None, named)), fields["fallbackRole"].choice(ROLES, ""))
