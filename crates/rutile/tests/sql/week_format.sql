-- default_week_format is the mode of WEEK and EXTRACT, but not of YEARWEEK.
SELECT WEEK('2021-01-01') w, EXTRACT(WEEK FROM '2021-01-01') e, YEARWEEK('2021-01-01') y, WEEK('2021-01-01', NULL) n;
#> w: bigint, e: bigint, y: bigint, n: bigint
#> | 0 | 0 | 202052 | 0 |
SET default_week_format = 3;
SELECT WEEK('2021-01-01') w, EXTRACT(WEEK FROM '2021-01-01') e, YEARWEEK('2021-01-01') y, WEEK('2021-01-01', NULL) n;
#> w: bigint, e: bigint, y: bigint, n: bigint
#> | 53 | 53 | 202052 | 0 |
SET default_week_format = 9;
SELECT @@default_week_format;
#> @@default_week_format: bigint
#> | 7 |
