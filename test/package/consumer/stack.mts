import { App, Stack } from "aws-cdk-lib";
import { Croupier, type CroupierProps } from "croupier-rgs/cdk";

// @ts-expect-error The props are typed.
export const misspelt: CroupierProps = { aws: { stgae: "live" } };

const app = new App({ outdir: "cdk.out" });
const stack = new Stack(app, "Casino");
new Croupier(stack, "Croupier", { aws: { stage: "live", archive: { days: 3653, mode: "compliance" } } });
console.log(JSON.stringify(app.synth().getStackArtifact(stack.artifactId).template));
