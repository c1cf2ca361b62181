"""Tests of game data whose answer the text alone shows. The interpreter knows no numbers.

contradictions  two limits that no number is within
mismatches      a list or a text is compared with a number, or a menu's item is misspelt
near_misses     a time is asked with `==`, and passes that number
ranges          no line takes the counter as far as its limit
restarts        the counter or the stopwatch is started afresh just above
stopwatches     the time that has passed is subtracted the wrong way round
idle            which lines never run, and which lists are never filled
"""
