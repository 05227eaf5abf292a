"""The gradient steps of `factflow train`. Data, order, schedule and evaluation are Factflow's own."""
