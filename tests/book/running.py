"""Run a notebook's cells in this process, without the cost of a kernel or of drawing."""

import ast


def run_cell(source, names):
    """Run a cell's code among `names`, and give the value that it would show."""
    *statements, last = ast.parse(source).body
    is_shown = isinstance(last, ast.Expr)
    exec(compile(ast.Module(statements + [last] * (not is_shown), []), "cell", "exec"), names)
    return eval(compile(ast.Expression(last.value), "cell", "eval"), names) if is_shown else None
