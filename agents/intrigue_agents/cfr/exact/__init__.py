"""Small games as whole trees in sequence form: best responses, and CFR without sampling."""
