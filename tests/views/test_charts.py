import pytest

from tables.views.charts import Series, bar_chart, line_chart


def test_a_line_chart_spans_round_numbers_and_skips_absent_steps():
    chart = line_chart(
        [Series("Ann", [100000, 150000, 50000]), Series("Bob", [None, 100000, 125000])],
        title="Stacks",
        x_labels=["Start", "1", "2"],
    )
    assert [label.text for label in chart.y_labels] == ["500", "1,000", "1,500"]
    assert [line.points for line in chart.lines] == [
        "0.0,50.0 50.0,0.0 100.0,100.0",
        "50.0,50.0 100.0,25.0",
    ]


def test_a_flat_or_empty_chart_still_has_a_scale():
    assert line_chart([Series("Ann", [0])], title="").lines[0].points == "0,100.0"
    assert line_chart([], title="").lines == []


def test_bars_rise_and_fall_from_zero():
    chart = bar_chart([("Mon", 3_000_000), ("Tue", -1_000_000)], title="")
    assert [(bar.y, bar.height) for bar in chart.bars] == [(0, 75), (75, 25)]
    assert [label.text for label in chart.y_labels] == ["−10k", "0", "10k", "20k", "30k"]


def test_labels_are_shortened_all_or_none():
    chart = line_chart([Series("Ann", [998_000, 1_004_000])], title="")
    assert [label.text for label in chart.y_labels] == ["9,980", "10,000", "10,020", "10,040"]


@pytest.mark.parametrize(
    ("rounds", "shown"),
    [(4, "1 2 3 4"), (7, "2 4 6"), (10, "2 4 6 8 10"), (20, "5 10 15 20"), (200, "50 100 150 200")],
)
def test_steps_are_labelled_at_even_and_round_distances(rounds, shown):
    steps = ["Start", *(str(number + 1) for number in range(rounds))]
    chart = line_chart([Series("Ann", [0] * len(steps))], title="", x_labels=steps)
    assert [label.text for label in chart.x_labels] == ["Start", *shown.split()]


def test_bars_are_labelled_evenly_back_from_the_latest():
    chart = bar_chart([(f"{day} May", 0) for day in range(1, 15)], title="")
    assert [label.text for label in chart.x_labels] == ["4 May", "9 May", "14 May"]
