"""Search strategies and their components: cells, operators, predictor and batch selection."""
