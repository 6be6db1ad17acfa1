import * as E from 'fp-ts/lib/Either.js'
import { placementController } from './placement/controller.js'
import {
  type Codec,
  codec,
  listOf,
  nonEmptyText,
  refined,
  satisfying,
  struct,
} from '../objects/codecs.js'
import type { Controller } from '../programs/controller.js'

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

const shapes = refined(listOf(shape), (controllers) => {
  const names = controllers.map(({ name }) => name)
  const repeated = names.find((name, index) => names.indexOf(name) < index)
  return repeated && `two controllers are named ${JSON.stringify(repeated)}`
})

/** Codecs read own keys only, and the methods of a class are inherited. */
const shapeOf = (controller: Partial<Controller> | null): unknown =>
  typeof controller === 'object' && controller !== null
    ? { name: controller.name, watches: controller.watches, reconcile: controller.reconcile }
    : controller

/** Checks a user's controllers, and gives the very same objects back. */
export const controllerList: Codec<readonly Controller[]> = codec(
  'a list of controllers',
  {},
  (input, context) => {
    const result = shapes.validate(Array.isArray(input) ? input.map(shapeOf) : input, context)
    return E.isLeft(result) ? result : E.right(input as readonly Controller[])
  },
)
