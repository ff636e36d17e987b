"""The actions that a step runs when it passes."""

from drillbay.components.motion import Motion
from drillbay.formats.pack import Action, Step
from drillbay.scenario.log import Log
from drillbay.scenario.stage import Stage


def react(action: Action, step: Step, stage: Stage, log: Log) -> None:
    match action.kind:
        case "animate":
            motion = stage.view(action.target, Motion)
            motion.running = motion.present and action.state == "on"
        case "setState":
            log.write("stateChanged", object=action.target, state=action.state)
        case "emit":
            log.write(action.event, step=step.id)
        case "sound" if action.target:
            log.write(
                "sound", cue=action.cue, position=stage.position(stage.cast.rows[action.target])
            )
        case "sound":
            log.write("sound", cue=action.cue)
        case "say":
            pass  # The display finds the text in the step that passed.
