#include "session/files/log_fitter.hpp"

#include "fit/games.hpp"
#include "support/world.hpp"

namespace feelforce {

TEST_CASE("a fit opens its scene with the log as a ghost, which a saved copy shows again") {
  const Folder folder;
  Game game = arriving_game(2, 9, 5, 100);
  game.seconds = 5;
  folder.write("game.csv", game.log());
  Session session(test_scene(""), 1);
  LogFitter fitter(session, BackgroundJob::Drive::in_updates);
  session.editor.open_log((folder.path() / "game.csv").string());
  fitter.start();
  int updates = 0;
  for (; fitter.is_running(); ++updates) {
    int left = 200;
    fitter.update([&] { return left-- > 0; });
  }
  CHECK(updates > 3);
  REQUIRE(session.run.can_edit());
  CHECK(session.laid_over.name().ends_with("game.csv"));
  CHECK(session.state().index_of(session.model(), "guard") == 0);

  Session later(Scene(session.scene().source(), test_registry()), 1);
  CHECK(later.laid_over.name() == session.laid_over.name());
  std::filesystem::remove(folder.path() / "game.csv");
  CHECK(later.editor.open(session.scene()));
  CHECK(later.laid_over.name().empty());
  CHECK(contains(later.run.messages.latest(), "The scene's log is not shown"));
}

TEST_CASE("a log that nothing fits stays open, with the reason") {
  const Folder folder;
  folder.write("short.csv", "time,id,x,y\n0,a,0,0\n1,a,1,0\n2,a,3,0\n");
  Session session(test_scene(""), 1);
  LogFitter fitter(session, BackgroundJob::Drive::in_updates);
  session.editor.open_log((folder.path() / "short.csv").string());
  for (fitter.start(); fitter.is_running();) fitter.update(no_deadline);
  CHECK_FALSE(session.run.can_edit());
  CHECK(contains(fitter.refusal(), "a fit needs 12"));
}

}  // namespace feelforce
