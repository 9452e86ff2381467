from lancehead.engine.controller import Controller
from lancehead.engine.search.deepening import Deepening, Variation


def test_a_line_that_failed_high_past_an_earlier_one_is_not_listed_twice(compiled):
    controller = Controller(print)
    deepening = Deepening(controller.workspace.searchers[0], dict.fromkeys((1, 2, 3), 0), 3, is_whole=True)
    deepening.variations = [Variation([move], value, 4, 4) for move, value in ((1, 30), (2, 20), (3, 10))]
    for value in (40, 55):  # the bound, and then the exact score
        deepening._adopt(1, Variation([2], value, 5, 5))
    assert [(each.moves[0], each.value) for each in deepening.variations] == [(2, 55), (1, 30), (3, 10)]
