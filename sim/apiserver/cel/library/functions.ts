import { type Library, type Overload, overloadOf } from '../model/overload.js'
import { collections } from './collections.js'
import { conversions } from './conversions.js'
import { interpolation } from './interpolation.js'
import { namedFormats } from './named-formats.js'
import { network } from './network.js'
import { operators } from './operators.js'
import { quantities } from './quantity.js'
import { versions } from './semver.js'
import { strings } from './strings.js'
import { time } from './time.js'

const LIBRARIES = [
  operators,
  conversions,
  time,
  collections,
  strings,
  interpolation,
  network,
  quantities,
  versions,
  namedFormats,
]

let entries: readonly [signature: string, Library[string]][] | undefined
const overloads = new Map<string, readonly Overload[]>()

/** The functions of this name that a new rule may call in Kubernetes 1.34. Each is read when first asked for. */
export function overloadsOf(name: string): readonly Overload[] {
  const known = overloads.get(name)
  if (known) return known
  entries ??= LIBRARIES.flatMap((library) => Object.entries(library()))
  const found = entries
    .filter(([signature]) => signature.includes(`${name.replace('.', '::')}(`))
    .map(([signature, entry]) => overloadOf(signature, entry))
    .filter((overload) => overload.name === name)
  if (found.length > 0) overloads.set(name, found)
  return found
}
