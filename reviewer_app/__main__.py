from reviewer_app.app import main

main()
