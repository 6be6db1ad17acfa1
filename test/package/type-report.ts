import ts from 'typescript'

const HIDDEN = ts.ModifierFlags.Private | ts.ModifierFlags.Protected

/** The build leaves what is internal out of the declarations. */
const isDeclared = (member: ts.Signature | ts.Symbol) =>
  !member.getJsDocTags().some(({ name }) => name === 'internal')

const indent = (text: string) => text.replace(/^/gm, '  ')
const angled = (parts: readonly string[]) => (parts.length > 0 ? `<${parts.join(', ')}>` : '')
const isOurs = (symbol: ts.Symbol) =>
  symbol.declarations?.some((node) => !node.getSourceFile().fileName.includes('/node_modules/')) === true
const modifiersOf = (symbol: ts.Symbol) =>
  symbol.declarations?.[0] ? ts.getCombinedModifierFlags(symbol.declarations[0]) : ts.ModifierFlags.None

/**
 * Prints types as the checker resolves them. A type that is derived from a codec or a table thus shows
 * what a user may write, and not the machinery that it is derived from.
 */
class Printer {
  /** The named types that have been mentioned so far. */
  readonly reached = new Set<ts.Symbol>()
  private readonly open = new Set<ts.Type>()

  constructor(private readonly checker: ts.TypeChecker) {}

  declaration(symbol: ts.Symbol, name: string): string {
    if (!(symbol.flags & ts.SymbolFlags.Type)) {
      return `const ${name}: ${this.mention(this.checker.getTypeOfSymbol(symbol))}`
    }
    const node = symbol.declarations?.find(
      (each) =>
        ts.isInterfaceDeclaration(each) || ts.isTypeAliasDeclaration(each) || ts.isClassDeclaration(each),
    )
    const parameters = (node?.typeParameters ?? []).map((each) => this.checker.getTypeAtLocation(each))
    const type = this.checker.getDeclaredTypeOfSymbol(symbol)
    return `type ${name}${this.typeParameters(parameters)} = ${this.structure(type)}`
  }

  private mention(type: ts.Type): string {
    const { aliasSymbol, aliasTypeArguments } = type
    if (aliasSymbol && isOurs(aliasSymbol) && !aliasTypeArguments) return this.named(aliasSymbol, [])
    if (aliasSymbol?.name === 'Either') return this.named(aliasSymbol, aliasTypeArguments ?? [])
    if (this.isNominal(type)) return this.named(type.symbol, this.argumentsOf(type))
    if (this.open.has(type)) return aliasSymbol?.name ?? 'itself'
    this.open.add(type)
    const text = this.structure(type)
    this.open.delete(type)
    return text
  }

  private isNominal(type: ts.Type): boolean {
    const symbol = type.getSymbol()
    return (
      !type.isTypeParameter() &&
      !!symbol &&
      !!(symbol.flags & (ts.SymbolFlags.Interface | ts.SymbolFlags.Class))
    )
  }

  private argumentsOf(type: ts.Type): readonly ts.Type[] {
    const reference = type as ts.TypeReference
    if (!(reference.objectFlags & ts.ObjectFlags.Reference)) return []
    return this.checker.getTypeArguments(reference).slice(0, reference.target.typeParameters?.length ?? 0)
  }

  private named(symbol: ts.Symbol, typeArguments: readonly ts.Type[]): string {
    if (isOurs(symbol)) this.reached.add(symbol)
    return symbol.name + angled(typeArguments.map((each) => this.mention(each)))
  }

  private structure(type: ts.Type): string {
    const mention = (each: ts.Type) => this.mention(each)
    if (type.flags & ts.TypeFlags.Boolean) return 'boolean'
    // The checker's order of members depends on what it happened to see first.
    if (type.isUnion()) return `(${[...new Set(type.types.map(mention))].sort().join(' | ')})`
    if (type.isIntersection()) return `(${type.types.map(mention).sort().join(' & ')})`
    if (!(type.flags & ts.TypeFlags.Object)) return this.checker.typeToString(type)
    if (this.checker.isTupleType(type)) return `[${this.argumentsOf(type).map(mention).join(', ')}]`
    // A mapping over a tuple that is not yet known would list every method of an array.
    if ((type as ts.ObjectType).objectFlags & ts.ObjectFlags.Mapped && type.getProperty('flatMap'))
      return this.checker.typeToString(type)
    if (this.isNominal(type) && !isOurs(type.symbol)) return this.named(type.symbol, this.argumentsOf(type))
    const calls = type
      .getCallSignatures()
      .filter(isDeclared)
      .map((signature) => this.signature(signature))
    const members = this.members(type)
    if (members.length === 0 && calls.length === 1) return calls.join('')
    const lines = [...calls, ...members]
    return lines.length === 0 ? '{}' : `{\n${indent(lines.join('\n'))}\n}`
  }

  private members(type: ts.Type): readonly string[] {
    const properties = type
      .getProperties()
      .filter(isDeclared)
      .filter((property) => !(modifiersOf(property) & HIDDEN) && !/^(#|__@)/.test(property.name))
      .sort((left, right) => (left.name < right.name ? -1 : 1))
      .map((property) => {
        const readonly = modifiersOf(property) & ts.ModifierFlags.Readonly ? 'readonly ' : ''
        const optional = property.flags & ts.SymbolFlags.Optional ? '?' : ''
        return `${readonly}${property.name}${optional}: ${this.mention(this.checker.getTypeOfSymbol(property))}`
      })
    const indexes = this.checker
      .getIndexInfosOfType(type)
      .map((index) => `[key: ${this.mention(index.keyType)}]: ${this.mention(index.type)}`)
    return [...properties, ...indexes]
  }

  private signature(signature: ts.Signature): string {
    const parameters = signature.parameters.map((parameter) => {
      const node = parameter.valueDeclaration as ts.ParameterDeclaration | undefined
      const name = `${node?.dotDotDotToken ? '...' : ''}${parameter.name}`
      const optional = node && this.checker.isOptionalParameter(node) ? '?' : ''
      return `${name}${optional}: ${this.mention(this.checker.getTypeOfSymbol(parameter))}`
    })
    const generics = this.typeParameters(signature.typeParameters ?? [])
    return `${generics}(${parameters.join(', ')}) => ${this.mention(signature.getReturnType())}`
  }

  private typeParameters(parameters: readonly ts.Type[]): string {
    const clause = (word: string, type: ts.Type | undefined) => (type ? ` ${word} ${this.mention(type)}` : '')
    return angled(
      parameters.map(
        (each) => each.symbol.name + clause('extends', each.getConstraint()) + clause('=', each.getDefault()),
      ),
    )
  }
}

function exportsOf(program: ts.Program, file: string): (readonly [ts.Symbol, string])[] {
  const checker = program.getTypeChecker()
  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)!)!)
    .map((alias) => [
      alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias,
      alias.name,
    ])
}

/** The declarations of these exports, and of the other types that they reach without passing an opaque one. */
function surfaceOf(program: ts.Program, files: readonly string[], opaque: readonly string[] = []) {
  const printer = new Printer(program.getTypeChecker())
  const named = files.flatMap((file) => exportsOf(program, file))
  const exported = new Set(named.map(([symbol]) => symbol))
  const exports = named.map(([symbol, name]) => `export ${printer.declaration(symbol, name)}`)
  const others: { name: string; text: string }[] = []
  // Printing a type adds those that it mentions, and a Set's iterator visits them too.
  for (const symbol of printer.reached) {
    const { name } = symbol
    if (!exported.has(symbol))
      others.push({ name, text: opaque.includes(name) ? '' : printer.declaration(symbol, name) })
  }
  return { exports, others }
}

/** A module's exports, and then every other type of ours that they reach. */
export function typeReport(program: ts.Program, file: string): string {
  const { exports, others } = surfaceOf(program, [file])
  return `${[...exports.sort(), ...others.map(({ text }) => text).sort()].join('\n\n')}\n`
}

/** The types that the modules' exports name and that none of them exports. Opaque ones are not looked into. */
export const unexportedTypes = (program: ts.Program, files: readonly string[], opaque: readonly string[]) =>
  surfaceOf(program, files, opaque)
    .others.map(({ name }) => name)
    .sort()
