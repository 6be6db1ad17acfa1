import {
  functionAround,
  isFunction,
  isWrapper,
  memberName,
  type Node,
  type SourceCode,
  variableOf,
} from './syntax.js'

/** The exports that give a program. */
const PROGRAMS: ReadonlySet<string> = new Set([
  ...['all', 'apply', 'attempt', 'call', 'create', 'fail', 'fleet', 'follow', 'get', 'list', 'log', 'memory'],
  ...[
    'now',
    'patch',
    'pruneRevisions',
    'randomText',
    'readRevision',
    'recordEvent',
    'remove',
    'reportStatus',
  ],
  ...['requeue', 'selectResources', 'snapshotIfMissing', 'snapshotIfOutdated', 'update', 'withFinalizer'],
])
const METHOD = /^(routed|(inCluster|counter|gauge)\(\))\.\w+$/
/** Where the package declares what a program yields. */
const EFFECTS_FILE = /[\\/]core[\\/]programs[\\/]effects\.(d\.)?ts$/

const joined = (base: string | undefined, name: string | undefined): string | undefined =>
  base === undefined || name === undefined ? undefined : base === '' ? name : `${base}.${name}`

/** Tells which calls of one file give a program: by their type if that is known, and by what the file shows. */
export class ProgramCalls {
  /** The functions that are known to give one. */
  private readonly makers = new Set<Node>()
  private readonly methods: Node[] = []

  constructor(private readonly source: SourceCode) {}

  /** Takes all calls and functions of the file. A function that runs or returns a program gives one itself. */
  among(calls: readonly Node[], functions: readonly Node[]): Node[] {
    for (const each of functions) {
      if (this.pathOf(each.returnType?.typeAnnotation?.typeName) === 'Program') this.makers.add(each)
      if (each.parent.key) this.methods.push(each)
    }
    const found = new Set(calls.filter((call) => this.hasProgramType(call)))
    for (let known = -1; known < found.size + this.makers.size;) {
      known = found.size + this.makers.size
      for (const call of calls) if (!found.has(call) && this.isKnownCall(call)) found.add(call)
      for (const call of found) {
        const around = functionAround(call)
        const isHandedOn =
          call.parent.delegate || call.parent === around || call.parent.type === 'ReturnStatement'
        if (around && isHandedOn) this.makers.add(around)
      }
    }
    return [...found]
  }

  /** Whether it calls a program of the package that takes data, and would not run a program among it. */
  takesData({ callee }: Node): boolean {
    return this.isOfPackage(callee) && !['all', 'attempt'].includes(this.pathOf(callee) ?? '')
  }

  private isOfPackage(callee: Node | undefined): boolean {
    const path = this.pathOf(callee) ?? ''
    return PROGRAMS.has(path) || METHOD.test(path)
  }

  private hasProgramType(call: Node): boolean {
    const services = this.source.parserServices
    if (!services?.program) return false
    const [type, checker] = [services.getTypeAtLocation(call), services.program.getTypeChecker()]
    return (type.types ?? [type]).some((each) => {
      const [yielded] = each.symbol?.name === 'Generator' ? checker.getTypeArguments(each) : []
      return EFFECTS_FILE.test(yielded?.aliasSymbol?.declarations?.[0]?.getSourceFile().fileName ?? '')
    })
  }

  private isKnownCall({ callee }: Node): boolean {
    if (!callee) return false
    if (this.isOfPackage(callee) || this.makers.has(callee)) return true
    if (callee.object?.type === 'ThisExpression') {
      const named = this.methods.filter(({ parent }) => parent.key?.name === memberName(callee))
      return named.length > 0 && named.every((each) => this.makers.has(each))
    }
    const [definition] = callee.type === 'Identifier' ? (variableOf(this.source, callee)?.defs ?? []) : []
    const declared = definition?.type === 'FunctionName' ? definition.node : definition?.node.init
    return !!declared && isFunction(declared) && this.makers.has(declared)
  }

  /** How an expression is reached from the package's exports, such as `routed.get` or `inCluster().apply`. */
  private pathOf(node: Node | null | undefined, depth = 0): string | undefined {
    // Variables may be defined by one another.
    if (!node || depth > 16) return undefined
    const pathOf = (inner: Node | null | undefined): string | undefined => this.pathOf(inner, depth + 1)
    if (isWrapper(node)) return pathOf(node.expression)
    if (node.type === 'MemberExpression') return joined(pathOf(node.object), memberName(node))
    if (node.type === 'CallExpression') return pathOf(node.callee)?.concat('()')
    const [definition] = node.type === 'Identifier' ? (variableOf(this.source, node)?.defs ?? []) : []
    if (!definition) return undefined
    const { type, node: declared, name } = definition
    if (type === 'ImportBinding')
      return declared.parent.source?.value === 'fleetwright' ? (declared.imported?.name ?? '') : undefined
    if (pathOf(name.typeAnnotation?.typeAnnotation?.typeName) === 'ClusterClient') return 'inCluster()'
    if (type !== 'Variable') return undefined
    if (declared.id === name) return pathOf(declared.init)
    return name.parent.parent === declared.id
      ? joined(pathOf(declared.init), name.parent.key?.name)
      : undefined
  }
}
