"""An attempt's debrief and a class's overview, each as one HTML page."""
