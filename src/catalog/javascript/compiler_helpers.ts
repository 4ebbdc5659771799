import { argument, each, first, type Model } from "../../flow/dialect.ts";
import { fieldsOf } from "../../flow/heap.ts";
import { NOTHING } from "../../flow/value.ts";
import { inherit } from "../shared/collections.ts";

/** A compiler's helper. Its own code is run after all if it is handed a secret. */
function helper(model: Model): Model {
  return (call) => call.args.some((value) => value.taints.length > 0) ? undefined : model(call);
}

export const exportGetters: Model = ({ args: [target = NOTHING, getters = NOTHING], effects }) => {
  for (const [name, getter] of fieldsOf(getters)) effects.defineGetter(target, name, getter);
  return NOTHING;
};

/** What esbuild, TypeScript and Babel wrap modules and async functions in. */
export const COMPILER_HELPERS: readonly [string, Model][] = [
  ...each(
    "",
    `__toESM __toCommonJS __importStar __importDefault _interopRequireDefault _interopRequireWildcard
    _interopDefault _interopNamespace _interopNamespaceDefault`,
    helper(first),
  ),
  ["__exportStar", helper((call) => inherit(call.effects, argument(call, 1), [argument(call, 0)]))],
  ["__reExport", helper((call) => inherit(call.effects, argument(call, 0), [argument(call, 1)]))],
  ...each(
    "",
    "__awaiter __async",
    helper(({ args, effects }) => effects.invoke(args.at(-1) ?? NOTHING, [], args[0])),
  ),
];
