"""One module a behaviour: each binds a kernel to the columns and rows that it works on."""
