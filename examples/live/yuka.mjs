// A Yuka vehicle drives between two posts. The bug: its maxForce cannot stop it in time.
//
//   npm install yuka && node yuka.mjs [PORT [SECONDS]]
import { setTimeout } from "node:timers/promises";
import { ArriveBehavior, Vector3, Vehicle } from "yuka";

import { Recorder } from "../../recorders/feelforce.mjs";

const [port = 7878, seconds = Infinity] = process.argv.slice(2).map(Number);
const trace = new Recorder("yuka", { port });
const delta = 1 / 60;
const posts = [new Vector3(32, 0, 6), new Vector3(0, 0, 0)];
const secondsAtAPost = 30;

const arrive = new ArriveBehavior(posts[0], 3);
const car = new Vehicle();
car.maxSpeed = 6;
car.maxForce = 0.6;
car.steering.add(arrive);

for (let frame = 0; frame * delta < seconds; ++frame) {
  const time = frame * delta;
  car.maxForce = trace.param("maxForce", car.maxForce, 0, 20);
  arrive.target = posts[Math.floor(time / secondsAtAPost) % 2];
  trace.agent(time, "car", car.position, { velocity: car.velocity, target: arrive.target, max_speed: car.maxSpeed });
  car.update(delta);
  await setTimeout(1000 * delta);
}
trace.close();
