"""The front ends' sentences for reasons, refusals and notes. Each front end supplies only its own `Controls`."""
