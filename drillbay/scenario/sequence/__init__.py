"""A robot's sampling sequence. It commands motors and reads sensors, and never moves a body."""
