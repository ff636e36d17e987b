"""`drillbay bench`: times the code that ships, on a workload that always gives the same hash."""
