import { placementController } from './placement/controller.js'
import { type Codec, listOf, nonEmptyText, satisfying, struct } from '../objects/codecs.js'
import type { Controller } from '../programs/controller.js'
import { namedList } from '../objects/named-list.js'

export const DEFAULT_CONTROLLERS: readonly string[] = ['placement']

/** The built-in controllers and the user's, by name. A user's replaces a built-in one of its name. */
export const controllersByName = (loaded: readonly Controller[] = []): ReadonlyMap<string, Controller> =>
  new Map([placementController, ...loaded].map((controller) => [controller.name, controller]))

const reconcile = satisfying(
  'a generator function: *reconcile(target) { ... }',
  {},
  (x) => typeof x === 'function' && !x.constructor.name.startsWith('Async'),
)

const source = struct({ apiVersion: nonEmptyText, kind: nonEmptyText }, {}, 'keep')
const shape = struct({ name: nonEmptyText, watches: listOf(source), reconcile }, {}, 'keep')

/** Codecs read own keys only, and the methods of a class are inherited. */
const shapeOf = (controller: Partial<Controller> | null): unknown =>
  typeof controller === 'object' && controller !== null
    ? { name: controller.name, watches: controller.watches, reconcile: controller.reconcile }
    : controller

export const controllerList: Codec<readonly Controller[]> = namedList('controllers', shape, shapeOf)
