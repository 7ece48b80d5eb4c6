export const HELP = `Game loops, side by side on one simulated machine.

Usage:
  looplab [--port N]              serve the site on 127.0.0.1
  looplab run KEY=VALUE...        print a table of each lane's figures
      --json                      print the report as JSON
      --rows                      with --json, add a row for each frame
      --capture FILE              replay a profiler's frame times, and diagnose them
      --format F  --column NAME  --unit s|ms|us|ns|fps  --stream NAME
                                  overrule what is guessed about FILE
      --code FILE                 run FILE's JavaScript in the lanes with loop=yours
  looplab check GAME              check a web game: an HTML file, a folder or an address;
                                  exits with 2 if a check fails, 3 if one could not be told
      --press CODE                a key that starts it, such as KeyG; give it once for each
      --hold CODE                 a key to hold while it is measured (ArrowRight and KeyD)
      --inputs FILE               replay what the page Your game recorded
      --no-input                  the game takes no input
      --root FOLDER               serve this, for a page that loads files from above its own
      --offline                   block other origins
      --report FILE.html          write the result, with the game side by side
      --json  --skip ID,...
  looplab check FILE...           check loops that call lab; exits with 2 if a check fails
      --json  --skip ID,...
  looplab compare BEFORE AFTER    say from two captures whether a change helped;
                                  exits with 2 if anything is worse, or may be
      --json  --format F  --column NAME  --unit U  --stream NAME
  looplab sweep KEY=VALUE...      run at every combination of some keys' values
      --over KEY=A,B,FROM..TO:BY  a key to vary; give it once for each
      --field NAME                the report's field to print (judderMs)
      --csv  --json  --code FILE
  looplab render KEY=VALUE...     draw the figure, or a share link's
      --out FILE                  ending in .svg, .png, or .gif for an animation;
                                  without it, print SVG
      --at TIME                   the moment to draw, or where a GIF starts
      --width PX  --scale N       its size, and its pixels to a px
      --card                      fill 1200 x 630, for a link's preview
      --panels LIST  --labels LIST  --verdict V  --measure M  --window TIME
      --playback SPEED  --theme light|dark  --lang en|zh
                                  as the element's attributes
      --font FILE                 a font for Chinese or other scripts
      --code FILE
  looplab lessons                 list what lesson=ID accepts; --json
  looplab --help | --version

Examples:
  looplab run lesson=hiccup
  looplab run loop=capped,catch-up render=30ms duration=5s --json
  looplab run scene=wall loop=variable,unity,godot --capture presentmon.csv
  looplab check dist --press Digit1 --report report.html
  looplab check loop.js --skip smooth
  looplab compare main.csv branch.csv
  looplab sweep loop=catch-up vsync=on --over tick=30..120:10 --over refresh=60,144
  looplab render lesson=tunnelling --card --out card.png
  looplab render loop=frame,catch-up duration=3s change=1s:cpu:30% --labels Before,After --out slow.gif

A comma list gives one value for each lane. An unknown key lists the known ones.`;
