{# The exponent makes it a double: Spark reads a plain literal as a decimal, and rounds what it touches. #}
{% macro z_95() -%}
1.959963984540054e0
{%- endmacro %}


{# The 95% Wilson interval of a rate. Null without trials. 8 of 10 gives 0.490 to 0.943. #}
{% macro wilson_low(hits, n) -%}
case when {{ n }} > 0 then greatest(0, {{ wilson_limit(hits, n, '-') }}) end
{%- endmacro %}


{% macro wilson_high(hits, n) -%}
case when {{ n }} > 0 then least(1, {{ wilson_limit(hits, n, '+') }}) end
{%- endmacro %}


{% macro wilson_limit(hits, n, sign) -%}
{%- set z = z_95() -%}
({{ hits }} + {{ z }} * ({{ z }} / 2 {{ sign }} sqrt({{ hits }} * (1 - {{ hits }} / {{ n }}) + {{ z }} * {{ z }} / 4)))
/ ({{ n }} + {{ z }} * {{ z }})
{%- endmacro %}


{#
The standard error of a mean gap when the matches of one day may share their luck. The arguments are the
sums that day_moments() names.
#}
{% macro clustered_error() -%}
case when match_days > 1 then
    sqrt(
        greatest(0, gap_squares - 2 * gap_sum / n * gap_products + pow(gap_sum / n, 2) * n_squares)
        * match_days / (match_days - 1)
    ) / n
end
{%- endmacro %}


{# Sums over rows of (day_n, day_gap), one row a match day: as aggregates, or running `over` a window. #}
{% macro day_moments(over='') -%}
count(*) {{ over }} as match_days,
(sum(day_n) {{ over }})::bigint as n,
sum(day_gap) {{ over }} as gap_sum,
sum(day_gap * day_gap) {{ over }} as gap_squares,
sum(day_gap * day_n) {{ over }} as gap_products,
sum(day_n * day_n) {{ over }} as n_squares
{%- endmacro %}


{#
How many days of equal size the sums of day_moments() are worth, for the degrees of freedom. A Saturday of 60
matches and a Monday of 2 estimate the spread little better than the Saturday alone.
#}
{% macro effective_days() -%}
greatest(2, floor(n::double * n / n_squares + 1e-9))
{%- endmacro %}


{# Under this many match days the standard error is itself too uncertain to judge by. #}
{% macro min_match_days() -%}
20
{%- endmacro %}


{#
The 97.5% point of Student's t on days - 1 degrees of freedom: tabulated up to ten, then by the
Cornish-Fisher expansion, which is within 0.00001 there.
#}
{% macro t_critical(days) -%}
case
    when {{ days }} > 11
        then {{ z_95() }} + 2.372271 / ({{ days }} - 1) + 2.822499 / pow({{ days }} - 1, 2)
            + 2.555850 / pow({{ days }} - 1, 3) + 1.589534 / pow({{ days }} - 1, 4)
    when {{ days }} > 1
        then list_extract(
            [12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157, 2.228139],
            floor({{ days }} - 1)::int
        )
end
{%- endmacro %}


{#
How many times wider than the t interval a confidence sequence is: Robbins' normal mixture with an
estimated variance, tuned to be tightest near 200 match days. It holds on every day at once, so it may be
read as often as one likes. About 2.0 at 20 days, and 1.6 from 100 days to 1,000.
#}
{% macro sequence_widening(days, alpha='0.05') -%}
sqrt((1 + 25 / {{ days }}) * ln((1 + {{ days }} / 25) / pow({{ alpha }}, 2))) / {{ z_95() }}
{%- endmacro %}
