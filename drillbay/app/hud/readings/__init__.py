"""The faces of equipment's displays, screens, gauges and sight glasses."""
