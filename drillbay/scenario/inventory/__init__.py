"""What a trainee carries in a facility: the belt, the inventory, and the use of tools."""
