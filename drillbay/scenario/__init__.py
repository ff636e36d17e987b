"""Goals, step flow, reactions and scoring. It reads events and owns no physics."""
