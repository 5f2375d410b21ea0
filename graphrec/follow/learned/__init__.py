"""The default method: the fuzzy paper's perceptron with many more inputs, trained on the graph at hand."""
