"""Boards and pages for notebooks and Voilà. A widget holds no rule: it asks the state.

Each brings its style sheets, and static/browser.js keeps one copy of each on a page.
"""
