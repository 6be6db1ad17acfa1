import { fateOf, type Mistake } from './fate.js'
import { ProgramCalls } from './program-calls.js'
import type { Node, SourceCode } from './syntax.js'

/** An ESLint plugin with one rule, `yield-programs`. Put `configs.recommended` in a flat configuration. */
export interface Plugin {
  readonly meta: { readonly name: string }
  readonly rules: { readonly 'yield-programs': { create(context: unknown): Record<string, () => void> } }
  readonly configs: {
    readonly recommended: {
      readonly plugins: Record<string, Plugin>
      readonly rules: Record<string, 'error'>
    }
  }
}

interface RuleContext {
  readonly sourceCode: SourceCode
  report(problem: { node: Node; messageId: Mistake; data: { name: string } }): void
}

const messages: Record<Mistake, string> = {
  dropped:
    '{{name}} gives a program, which does nothing until it is run with yield*, or by yield* all([...]).',
  noStar: '{{name}} gives a program: run it with yield*, not with yield.',
  awaited: '{{name}} gives a program, not a promise: run it with yield*, in a generator.',
  returned:
    '{{name}} gives a program, which a generator would return without running it: write return yield*.',
  takenForResult:
    '{{name}} gives a program, which is used here as if it were its result: put yield* before it.',
}

const yieldPrograms = {
  meta: {
    type: 'problem',
    docs: { description: 'Require each program to be run with yield*.' },
    schema: [],
    messages,
  },
  create(given: unknown): Record<string, () => void> {
    const context = given as RuleContext
    const source = context.sourceCode
    const [calls, functions]: [Node[], Node[]] = [[], []]
    const gather = (into: Node[]) => (node?: Node) => void (node && into.push(node))
    const check = (): void => {
      const programs = new ProgramCalls(source)
      for (const node of programs.among(calls, functions)) {
        const messageId = fateOf(node, { source, takesData: (call) => programs.takesData(call) })
        const name = node.callee?.property?.name ?? node.callee?.name ?? 'This call'
        if (messageId) context.report({ node, messageId, data: { name } })
      }
    }
    return { CallExpression: gather(calls), ':function': gather(functions), 'Program:exit': check }
  },
}

const plugins: Record<string, Plugin> = {}

const plugin: Plugin = {
  meta: { name: 'fleetwright' },
  rules: { 'yield-programs': yieldPrograms },
  configs: { recommended: { plugins, rules: { 'fleetwright/yield-programs': 'error' } } },
}
plugins.fleetwright = plugin

export default plugin
