/** Every test run has one of these in it. Most commands have none, and need not be parsed. */
export const TEST_WORDS = /test|jest|mocha|rspec|phpunit|\b(?:ava|[tn]ox|bats)\b/;
