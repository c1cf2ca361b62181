"""Why a step that a script seems to have does not work, and which line to mend.

A reason only words a finding. None of them decides whether a row is met.
"""
